ab*

// After Zheng Zhang, Rutgers CS 314
