aε

// After Zheng Zhang, Rutgers CS 314
