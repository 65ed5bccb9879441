digit  → 0 | 1 | … | 9
real   → digit*.digit+

// After Zheng Zhang, Rutgers CS 314
