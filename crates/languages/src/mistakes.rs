//! What the built-in languages use to describe their learners' common mistakes.

use base::Span;
use base::syntax::SymbolId;
use repair::{ErrorContext, KnownMistake};

/// The tokens around an error, by their text. Past either end the text is empty.
#[derive(Clone, Copy)]
pub struct Surroundings<'a>(pub &'a ErrorContext<'a>);

impl<'a> Surroundings<'a> {
    /// `previous(0)` is just before the error.
    pub fn previous(self, back: usize) -> &'a str {
        self.0.before.iter().rev().nth(back).map_or("", |token| token.span.of(self.0.source))
    }

    /// `next(0)` is the token that cannot continue.
    pub fn next(self, ahead: usize) -> &'a str {
        self.0.after.get(ahead).map_or("", |token| token.span.of(self.0.source))
    }

    pub fn next_span(self, first: usize, last: usize) -> Option<Span> {
        Some(self.0.after.get(first)?.span.join(self.0.after.get(last)?.span))
    }

    /// The place just after the last token before the error.
    pub fn gap(self) -> Span {
        Span::at(self.0.gap)
    }

    pub fn expects(self, spelling: &str) -> bool {
        self.0
            .expected
            .iter()
            .any(|&symbol| self.0.vocabulary[symbol].spelling.as_deref() == Some(spelling))
    }

    /// Tokens by their spellings, or by the names of their kinds.
    pub fn tokens(self, names: &[&str]) -> Option<Vec<SymbolId>> {
        let spelt = |name: &str| {
            self.0
                .vocabulary
                .symbols
                .iter()
                .position(|symbol| symbol.spelling.as_deref() == Some(name))
        };
        names
            .iter()
            .map(|name| {
                spelt(name)
                    .map(|index| SymbolId(index as u16))
                    .or_else(|| self.0.vocabulary.find(name))
            })
            .collect()
    }
}

pub fn skipping(skip: Span, hint: &str) -> KnownMistake {
    KnownMistake { skip, hint: hint.to_owned(), ..KnownMistake::default() }
}
