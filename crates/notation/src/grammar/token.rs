//! The pieces of a grammar's text. Later passes turn the lexer's kinds into what they mean.

use crate::glyphs::{Glyph, Glyphs};
use base::Span;
use base::syntax::Category;
use cfg::NonterminalId;

/// Signs that are an arrow and hardly ever a terminal.
pub const PLAIN_ARROWS: [&str; 5] = ["→", "->", "-->", "::=", "==>"];
const OTHER_ARROWS: [&str; 7] = [":", "=", ":=", "=>", "⇒", "⟹", "↦"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A terminal, once the names are known.
    Word,
    Angled,
    Quoted,
    Sign,
    Bar,
    Ellipsis,
    /// `%left`.
    Directive,
    Pattern,
    Empty,
    /// Any one of the characters in these ranges.
    Class(Vec<(char, char)>),
    /// A terminal that no later pass looks at again.
    Terminal,
    Nonterminal(NonterminalId),
    Label,
    /// The operand of `%prec`.
    Precedence,
    Open,
    Close,
    Postfix,
}

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    /// Without quotes or angle brackets.
    pub text: String,
    pub glyphs: &'a [Glyph],
    pub span: Span,
    /// The spaces before it on its line.
    pub gap: usize,
    pub starts_line: bool,
}

impl<'a> Token<'a> {
    pub fn is_sign(&self, signs: &[&str]) -> bool {
        self.kind == Kind::Sign && signs.contains(&self.text.as_str())
    }

    pub fn is_arrow(&self) -> bool {
        self.is_sign(&PLAIN_ARROWS) || self.is_sign(&OTHER_ARROWS)
    }

    pub fn is_name(&self) -> bool {
        matches!(self.kind, Kind::Word | Kind::Angled)
    }

    pub fn is_number(&self) -> bool {
        self.kind == Kind::Word && self.text.bytes().all(|byte| byte.is_ascii_digit())
    }

    /// Whether nothing is between it and the token before.
    pub fn is_glued(&self) -> bool {
        self.gap == 0 && !self.starts_line
    }

    pub fn is_opener(&self) -> bool {
        self.is_sign(&["(", "[", "{"])
    }

    pub fn is_closer(&self) -> bool {
        self.is_sign(&[")", "]", "}"])
    }

    /// One token for the text from this one to `last`.
    pub fn through(&self, last: &Token, kind: Kind, text: String) -> Token<'a> {
        Token { kind, text, span: self.span.join(last.span), ..self.clone() }
    }

    pub fn part(&self, range: std::ops::Range<usize>) -> Token<'a> {
        let (is_first, glyphs) = (range.start == 0, &self.glyphs[range]);
        Token {
            kind: Kind::Word,
            text: glyphs.text().replace('"', "''"),
            glyphs,
            span: glyphs.span(),
            gap: if is_first { self.gap } else { 0 },
            starts_line: is_first && self.starts_line,
        }
    }

    pub fn colour(&self) -> Category {
        match self.kind {
            Kind::Angled | Kind::Nonterminal(_) => Category::Name,
            Kind::Directive | Kind::Empty | Kind::Label | Kind::Precedence => Category::Keyword,
            Kind::Bar | Kind::Ellipsis | Kind::Postfix => Category::Operator,
            Kind::Open | Kind::Close => Category::Punctuation,
            _ => Category::String,
        }
    }
}

pub fn closer_of(opener: &str) -> &'static str {
    match opener {
        "(" => ")",
        "[" => "]",
        _ => "}",
    }
}

/// What one left side and its arrow are followed by.
pub struct Statement<'a> {
    pub name: Token<'a>,
    pub arrow: Token<'a>,
    pub body: Vec<Token<'a>>,
    /// A sign between it and the next rule on its line was taken away.
    pub is_closed: bool,
}

impl Statement<'_> {
    pub fn end(&self) -> Span {
        Span::at(self.body.last().unwrap_or(&self.arrow).span.end)
    }
}
