(b|c)a

// After Zheng Zhang, Rutgers CS 314
