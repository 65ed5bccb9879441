//! Splits a Bison file into its words. It works on a broken file too, to colour it.

use base::syntax::Category;
use base::{Diagnostic, Span, after_bom};
use flex::c;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Name,
    Number,
    Character,
    Text,
    /// `<type>`
    Tag,
    /// `[name]`
    Label,
    Directive,
    /// `%%`
    Separator,
    /// `{ … }`
    Braces,
    /// `%{ … %}`
    Prologue,
    Epilogue,
    Comment,
    Sign(char),
}

#[derive(Clone, Copy, Debug)]
pub struct Lexeme {
    pub kind: Kind,
    pub span: Span,
}

/// The parts of a Bison file that an editor colours.
pub fn highlight(text: &str) -> Vec<(Span, Category)> {
    let (lexemes, mut colours) = (split(text).0, Vec::new());
    for (index, &Lexeme { kind, span }) in lexemes.iter().enumerate() {
        let is_defined = || lexemes.get(index + 1).is_some_and(|it| it.kind == Kind::Sign(':'));
        let category = match kind {
            Kind::Name if is_defined() => Category::Name,
            Kind::Number => Category::Number,
            Kind::Character | Kind::Text => Category::Operator,
            Kind::Tag => Category::String,
            Kind::Directive | Kind::Separator => Category::Keyword,
            Kind::Comment => Category::Comment,
            Kind::Braces | Kind::Prologue | Kind::Epilogue => {
                colours.extend(c::tokens(text, span).filter_map(|token| match token.text {
                    "$" => Some((token.span, Category::Number)),
                    _ => Some((token.span, token.category()?)),
                }));
                continue;
            }
            Kind::Name | Kind::Label | Kind::Sign(_) => continue,
        };
        colours.push((span, category));
    }
    colours
}

pub fn is_in_name(c: char) -> bool {
    c::is_in_name(c) || c == '.' || c == '-'
}

/// Up to the first thing that is not closed, and the error for that.
pub fn split(text: &str) -> (Vec<Lexeme>, Option<Diagnostic>) {
    let (mut lexemes, mut separators) = (Vec::new(), 0);
    let mut start = after_bom(text) as usize;
    loop {
        let rest = text[start..].trim_start_matches([' ', '\t', '\r', '\n', '\x0B', '\x0C']);
        start = text.len() - rest.len();
        let Some(first) = rest.chars().next() else { return (lexemes, None) };
        let (kind, length) = match separators {
            2 => (Kind::Epilogue, Some(rest.len())),
            _ => first_lexeme(first, rest),
        };
        let Some(length) = length else { return (lexemes, Some(unclosed(kind, start))) };
        separators += usize::from(kind == Kind::Separator);
        lexemes.push(Lexeme { kind, span: Span::from(start..start + length) });
        start += length;
    }
}

/// It has no length if it is not closed.
fn first_lexeme(first: char, rest: &str) -> (Kind, Option<usize>) {
    let run = |holds: fn(char) -> bool| {
        Some(rest[1..].find(|c| !holds(c)).map_or(rest.len(), |at| at + 1))
    };
    let of_c = || c::tokens(rest, Span::from(0..rest.len()));
    let as_in_c = || of_c().next().filter(c::Token::is_closed).map(|token| token.text.len());
    match first {
        '/' if rest.starts_with("/*") || rest.starts_with("//") => (Kind::Comment, as_in_c()),
        '#' if rest.starts_with("#line ") => (Kind::Comment, run(|c| c != '\n')),
        '\'' => (Kind::Character, as_in_c()),
        '"' => (Kind::Text, as_in_c()),
        '{' => (Kind::Braces, c::block_end(rest, 0)),
        '%' if rest.starts_with("%%") => (Kind::Separator, Some(2)),
        '%' if rest.starts_with("%{") => {
            let end = of_c().find(|token| rest[token.span.start as usize..].starts_with("%}"));
            (Kind::Prologue, end.map(|token| token.span.start as usize + 2))
        }
        '%' if rest[1..].starts_with(char::is_alphabetic) => (Kind::Directive, run(is_in_name)),
        '<' => tag_length(rest).map_or((Kind::Sign('<'), Some(1)), |it| (Kind::Tag, Some(it))),
        '[' => match run(|c| is_in_name(c) || c == ' ').filter(|&at| rest[at..].starts_with(']')) {
            Some(at) => (Kind::Label, Some(at + 1)),
            None => (Kind::Sign('['), Some(1)),
        },
        '0'..='9' => (Kind::Number, run(c::is_in_name)),
        _ if c::is_in_name(first) || first == '.' => (Kind::Name, run(is_in_name)),
        _ => (Kind::Sign(first), Some(first.len_utf8())),
    }
}

fn tag_length(rest: &str) -> Option<usize> {
    const LONGEST: usize = 400;
    let mut depth = 0;
    let closes = |&(at, c): &(usize, char)| {
        depth += i32::from(c == '<') - i32::from(c == '>' && !rest[..at].ends_with('-'));
        depth == 0
    };
    rest.char_indices().take(LONGEST).take_while(|it| it.1 != '\n').find(closes).map(|it| it.0 + 1)
}

fn unclosed(kind: Kind, start: usize) -> Diagnostic {
    let (what, width, hint) = match kind {
        Kind::Comment => ("comment", 2, "end it with `*/`"),
        Kind::Prologue => ("`%{`", 2, "end the C code with `%}`"),
        Kind::Braces => ("`{`", 1, "the C code lacks a `}`; as a token, a brace is written `'{'`"),
        Kind::Character => ("character", 1, "end it with `'` on the same line"),
        _ => ("string", 1, "end it with `\"` on the same line"),
    };
    Diagnostic::error(Span::from(start..start + width), format!("this {what} is never closed"))
        .with_hint(hint)
}
