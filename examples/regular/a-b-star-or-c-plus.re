ab*|c+

// After Zheng Zhang, Rutgers CS 314
