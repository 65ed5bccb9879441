// After Zheng Zhang, Rutgers University, CS 314
(b|c)a
