// After Zheng Zhang, Rutgers University, CS 314
(a|b)*
