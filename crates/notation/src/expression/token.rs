use automata::Label;
use base::Span;
use base::syntax::Category;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    pub kind: Kind,
    pub span: Span,
    pub follows_space: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// A character as it stands, which may yet turn out to mean more.
    Symbol(char),
    /// Quoted or escaped, and so beyond doubt.
    Text(String),
    Class(Arc<Label>),
    /// `letter` or `digit`, where the text does not define it.
    BuiltIn(Arc<Label>),
    /// The index of a definition, in the order of the text.
    Name(usize),
    Alphabet,
    Epsilon,
    Nothing,
    Ellipsis,
    /// `(`, or the `{` of a set.
    Open(char),
    Close(char),
    Bar,
    /// Between the members of a set.
    Comma,
    Concat,
    /// A `+` whose meaning is not settled yet.
    Plus,
    Postfix(Postfix),
    /// A count in braces, which may be meant as a set.
    Braced(Postfix),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Postfix {
    Star,
    Plus,
    Optional,
    Count(u32, Option<u32>),
}

impl Kind {
    pub fn is_atom(&self) -> bool {
        use Kind::*;
        matches!(
            self,
            Symbol(_)
                | Text(_)
                | Class(_)
                | BuiltIn(_)
                | Name(_)
                | Alphabet
                | Epsilon
                | Nothing
                | Ellipsis
        )
    }

    pub fn starts_operand(&self) -> bool {
        self.is_atom() || matches!(self, Kind::Open(_))
    }

    pub fn ends_operand(&self) -> bool {
        self.is_atom()
            || matches!(self, Kind::Close(_) | Kind::Postfix(_) | Kind::Braced(_) | Kind::Plus)
    }

    pub fn is_separator(&self) -> bool {
        matches!(self, Kind::Bar | Kind::Comma)
    }

    /// The one character that it matches.
    pub fn character(&self) -> Option<char> {
        match self {
            Kind::Symbol(c) => Some(*c),
            Kind::Text(text) => text.parse().ok(),
            _ => None,
        }
    }

    pub fn category(&self) -> Option<Category> {
        Some(match self {
            Kind::Symbol(_) => return None,
            Kind::Text(_) | Kind::Class(_) => Category::String,
            Kind::Name(_) | Kind::BuiltIn(_) => Category::Name,
            Kind::Alphabet | Kind::Epsilon | Kind::Nothing => Category::Keyword,
            Kind::Open(_) | Kind::Close(_) | Kind::Comma => Category::Punctuation,
            _ => Category::Operator,
        })
    }
}

/// A token with its neighbours.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub tokens: &'a [Token],
    pub index: usize,
}

pub fn places(tokens: &[Token]) -> impl Iterator<Item = Place<'_>> {
    (0..tokens.len()).map(move |index| Place { tokens, index })
}

impl<'a> Place<'a> {
    pub fn token(self) -> &'a Token {
        &self.tokens[self.index]
    }

    pub fn near(self, offset: isize) -> Option<&'a Token> {
        self.tokens.get(self.index.checked_add_signed(offset)?)
    }

    pub fn kind(self, offset: isize) -> Option<&'a Kind> {
        self.near(offset).map(|token| &token.kind)
    }

    pub fn follows_operand(self) -> bool {
        self.kind(-1).is_some_and(Kind::ends_operand)
    }

    pub fn precedes_operand(self) -> bool {
        self.kind(1).is_some_and(Kind::starts_operand)
    }

    pub fn is_spaced(self) -> bool {
        self.token().follows_space && self.near(1).is_some_and(|next| next.follows_space)
    }

    /// Whether a branch starts just after, or ends just before, the token at `offset`.
    pub fn is_boundary(self, offset: isize) -> bool {
        self.kind(offset).is_none_or(|kind| match kind {
            Kind::Open(_) => offset < 0,
            Kind::Close(_) => offset > 0,
            _ => kind.is_separator(),
        })
    }
}
