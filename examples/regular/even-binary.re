(0|1)*0

// After Zheng Zhang, Rutgers CS 314
