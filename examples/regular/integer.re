// After Zheng Zhang, Rutgers CS 314
digit  → 0 | 1 | … | 9
integer → digit+
