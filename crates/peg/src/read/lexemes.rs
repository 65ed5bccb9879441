//! A forgiving split of grammar text. It works on broken grammars, to colour them and to word their errors.

use base::syntax::Category;
use base::{Span, after_bom};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Name,
    Number,
    /// `"text"`
    Text,
    /// `'c'`
    Character,
    Comment,
    Sign(char),
}

#[derive(Clone, Copy, Debug)]
pub struct Lexeme {
    pub kind: Kind,
    pub span: Span,
    pub is_closed: bool,
    /// How deep pest's own parser recurses inside it: for each escape, or nested comment.
    pub depth: usize,
}

/// The parts of a pest grammar that an editor colours.
pub fn highlight(text: &str) -> Vec<(Span, Category)> {
    let colour = |lexeme: Lexeme| match lexeme.kind {
        Kind::Text | Kind::Character => Some((lexeme.span, Category::Operator)),
        Kind::Number => Some((lexeme.span, Category::Number)),
        Kind::Comment => Some((lexeme.span, Category::Comment)),
        Kind::Name | Kind::Sign(_) => None,
    };
    split(text).into_iter().filter_map(colour).collect()
}

pub fn split(text: &str) -> Vec<Lexeme> {
    let mut lexemes = Vec::new();
    let mut start = after_bom(text) as usize;
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        let run =
            |holds: fn(char) -> bool| (rest.find(|c| !holds(c)).unwrap_or(rest.len()), true, 0);
        let (kind, (length, is_closed, depth)) = match first {
            ' ' | '\t' | '\r' | '\n' => {
                start += 1;
                continue;
            }
            '/' if rest.starts_with("//") => (Kind::Comment, run(|c| c != '\n')),
            '/' if rest.starts_with("/*") => (Kind::Comment, block_comment(rest)),
            '"' => (Kind::Text, quotation(rest, '"')),
            '\'' => (Kind::Character, quotation(rest, '\'')),
            '0'..='9' => (Kind::Number, run(|c| c.is_ascii_digit())),
            'a'..='z' | 'A'..='Z' | '_' => {
                (Kind::Name, run(|c| c.is_ascii_alphanumeric() || c == '_'))
            }
            sign => (Kind::Sign(sign), (sign.len_utf8(), true, 0)),
        };
        lexemes.push(Lexeme { kind, span: (start..start + length).into(), is_closed, depth });
        start += length;
    }
    lexemes
}

fn quotation(text: &str, quote: char) -> (usize, bool, usize) {
    let mut escapes = 0;
    let mut chars = text.char_indices().skip(1);
    while let Some((offset, c)) = chars.next() {
        if c == quote {
            return (offset + 1, true, escapes);
        } else if c == '\\' {
            escapes += 1;
            chars.next();
        }
    }
    (text.len(), false, escapes)
}

fn block_comment(text: &str) -> (usize, bool, usize) {
    let (mut offset, mut open, mut deepest) = (0, 0, 0);
    while let Some(pair) = text.as_bytes().get(offset..offset + 2) {
        match pair {
            b"/*" => (open, offset) = (open + 1, offset + 2),
            b"*/" if open == 1 => return (offset + 2, true, deepest),
            b"*/" => (open, offset) = (open - 1, offset + 2),
            _ => offset += 1,
        }
        deepest = deepest.max(open);
    }
    (text.len(), false, deepest)
}
