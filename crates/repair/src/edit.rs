use base::Span;
use base::syntax::{SymbolId, Token};
use std::rc::Rc;

/// One repair: the tokens `insert` take the place of the source's `skip`. Either may be empty.
#[derive(Clone)]
pub struct Edit {
    pub skip: Span,
    pub insert: Vec<Piece>,
    pub reason: Reason,
}

/// A token to insert.
#[derive(Clone)]
pub struct Piece {
    pub symbol: SymbolId,
    pub text: Rc<str>,
    /// Whether whitespace may stand beside it.
    pub is_spaced: bool,
}

/// What an edit says the mistake was.
#[derive(Clone)]
pub enum Reason {
    Plain,
    /// The skipped word is a slip for the inserted keyword.
    Misspelt,
    /// The skipped text has this character in place of a plain one.
    LookAlike(char),
    /// The skipped string or comment lacks this at its end.
    Unclosed(String),
    /// This text is only the start of its kind of token.
    Unfinished(Token),
    Known(Box<super::KnownMistake>),
}

impl Edit {
    /// Appends the inserted text to `text`, with a space wherever two tokens would run together.
    /// `after` is the text that will follow, and `has_spaces` whether the grammar skips spaces.
    pub fn write(&self, text: &mut String, after: &str, has_spaces: bool) {
        let separate = |text: &mut String, next: &str, is_spaced: bool| {
            if has_spaces
                && is_spaced
                && text.chars().next_back().zip(next.chars().next()).is_some_and(would_join)
            {
                text.push(' ');
            }
        };
        for piece in &self.insert {
            separate(text, &piece.text, piece.is_spaced);
            text.push_str(&piece.text);
        }
        separate(text, after, self.insert.last().is_none_or(|piece| piece.is_spaced));
    }
}

fn would_join((left, right): (char, char)) -> bool {
    let is_word = |c: char| c.is_alphanumeric() || c == '_' || c == '.';
    let is_sign = |c: char| c.is_ascii_punctuation() && !"()[]{},;\"'_".contains(c);
    (is_word(left) && is_word(right)) || (is_sign(left) && is_sign(right))
}
