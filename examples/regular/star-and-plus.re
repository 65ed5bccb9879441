// After Zheng Zhang, Rutgers University, CS 314
r*
