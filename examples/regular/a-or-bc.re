a|bc

// After Zheng Zhang, Rutgers CS 314
