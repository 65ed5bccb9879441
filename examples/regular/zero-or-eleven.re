0|11

// After Zheng Zhang, Rutgers CS 314
