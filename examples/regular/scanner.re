letter  → A | B | … | Z | a | b | … | z
digit   → 0 | 1 | … | 9
keyword → if | then
id      → letter(letter|digit)*
number  → digit+ | digit*.digit+
op      → "<" | "<=" | ":=" | "."

// After Zheng Zhang, Rutgers CS 314
