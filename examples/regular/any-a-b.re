// After Zheng Zhang, Rutgers CS 314
(a|b)*
