keyword     → for | if | goto | volatile
operator    → "=" | "*" | "/" | "-" | "<" | ">"
            | "==" | "<=" | ">=" | "<>" | ":="
punctuation → "(" | ")" | "[" | "]"
            | ";" | "." | ","
number      → digit+ | digit*.digit+
identifier  → letter(letter|digit)*

// After Zheng Zhang, Rutgers CS 314
