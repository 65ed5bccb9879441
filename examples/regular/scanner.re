// After Zheng Zhang, Rutgers University, CS 314
letter → A | B | … | Z | a | b | … | z
digit  → 0 | 1 | … | 9
keyword → "for" | "if" | "then" | "goto" | "volatile"
id      → letter(letter|digit)*
number  → digit+ | digit*.digit+
op      → "=" | "*" | "/" | "-" | "<" | ">" | "==" | "<=" | ">=" | "<>" | ":="
punct   → "(" | ")" | "[" | "]" | ";" | "." | ","
