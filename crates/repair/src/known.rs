//! How a language tells the repair of the mistakes that its learners often make.

use base::Span;
use base::syntax::{SymbolId, Token, Vocabulary};

/// Looks at a syntax error, and says whether it is one of the usual mistakes.
pub type KnownMistakes = fn(&ErrorContext<'_>) -> Option<KnownMistake>;

/// The surroundings of a syntax error. No token here is trivia.
pub struct ErrorContext<'a> {
    pub source: &'a str,
    pub vocabulary: &'a Vocabulary,
    /// The last few tokens before the error, back to the previous repair.
    pub before: &'a [Token],
    /// The end of those, or of that repair.
    pub gap: u32,
    /// The token that cannot continue, and some after it.
    pub after: &'a [Token],
    pub expected: &'a [SymbolId],
}

/// A repair with its own words.
#[derive(Clone, Debug, Default)]
pub struct KnownMistake {
    /// The text to leave out. If it is empty, tokens are inserted there.
    pub skip: Span,
    pub insert: Vec<SymbolId>,
    /// In place of the usual "expected …, found …".
    pub message: Option<String>,
    pub hint: String,
    pub fix: Option<base::Fix>,
    /// Whether to make this repair even if another gets farther.
    pub is_certain: bool,
}

impl KnownMistake {
    pub fn with_fix(
        self,
        label: impl Into<String>,
        span: Span,
        text: impl Into<String>,
    ) -> KnownMistake {
        KnownMistake {
            fix: Some(base::Fix { label: label.into(), span, text: text.into() }),
            ..self
        }
    }
}
