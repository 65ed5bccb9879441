// After Zheng Zhang, Rutgers CS 314
(0|1)*0
