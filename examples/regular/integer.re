digit  → 0 | 1 | … | 9
integer → digit+

// After Zheng Zhang, Rutgers CS 314
