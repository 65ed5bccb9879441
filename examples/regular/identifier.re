letter → A | B | … | Z | a | b | … | z
digit  → 0 | 1 | … | 9
identifier → letter(letter|digit)*

// After Zheng Zhang, Rutgers CS 314
