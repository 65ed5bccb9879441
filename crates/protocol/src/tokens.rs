use base::syntax::Category;
use base::{Position, Span};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TokensRequest {
    /// Whether whitespace and comments are listed.
    pub with_trivia: bool,
    pub page_size: u32,
    /// `None` for the page that holds the selection.
    pub page: Option<u32>,
}

/// One page of the token stream.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TokensView {
    pub chips: Vec<TokenChip>,
    pub page: u32,
    /// How many tokens come before this page, and after it.
    pub earlier: u32,
    pub later: u32,
    /// The chip at which the selection starts.
    pub selected: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TokenChip {
    pub kind: String,
    /// On one line, and cut short if it is long.
    pub text: String,
    pub span: Span,
    pub position: Position,
    pub category: Category,
    /// Whether the parser left it out.
    pub is_skipped: bool,
    pub is_lit: bool,
}
