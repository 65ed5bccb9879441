//! The names of a document's settings. Saved documents hold them, so none may change.

pub const NOTATION: &str = "notation";
pub const PLUS: &str = "plus";
pub const OTHER_PLUS: &str = "other-plus";
/// A definition's name, or [`SCANNER`].
pub const SUBJECT: &str = "subject";
pub const SCANNER: &str = "(scanner)";
/// Names, one to a line.
pub const TOKENS: &str = "tokens";
pub const ONE_STRING: &str = "one-string";
pub const SHOW: &str = "show";
pub const TRANSPOSED: &str = "transposed";
pub const ERROR_STATE: &str = "error-state";
pub const AST_STYLE: &str = "ast-style";
pub const CLASSES_IN: &str = "classes-in";
pub const CODE: &str = "code";
pub const WHOLE_SCANNER: &str = "whole-scanner";
pub const BRACKETS: &str = "brackets";
/// Which of an ambiguous input's trees the views show, from 1.
pub const TREE: &str = "tree";
