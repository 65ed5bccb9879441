(a|b)*

// After Zheng Zhang, Rutgers CS 314
