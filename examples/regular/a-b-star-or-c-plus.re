// After Zheng Zhang, Rutgers University, CS 314
ab*|c+
