// After Zheng Zhang, Rutgers CS 314
ab*
