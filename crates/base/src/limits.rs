//! The limits on what a person can bring. `docs/limits.md` states them for users.

/// Bytes of source text.
pub const SOURCE_BYTES: usize = 4 << 20;

/// Bytes of grammar text.
pub const GRAMMAR_BYTES: usize = 256 << 10;

/// Brackets and operators inside one another in one rule of a grammar.
pub const GRAMMAR_NESTING: usize = 40;

/// Rules and choices that are open at once in a parse. A pair of parentheses takes three to ten.
pub const PARSE_DEPTH: usize = 500_000;

/// Nodes in a parse tree.
pub const TREE_NODES: usize = 8_000_000;

/// Syntax errors that are repaired in one source. The text after the last is skipped.
pub const SYNTAX_ERRORS: usize = 100;
