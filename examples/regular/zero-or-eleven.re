// After Zheng Zhang, Rutgers University, CS 314
0|11
