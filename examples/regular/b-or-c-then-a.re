// After Zheng Zhang, Rutgers CS 314
(b|c)a
