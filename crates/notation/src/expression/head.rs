//! The start of a line that defines a name: `digit →`, `<digit> ::=`, `Let digit stand for`.

use crate::glyphs::{Glyph, Glyphs, is_word};
use base::Span;

pub const ALPHABET: &str = "Σ";

const SIGNS: [&str; 7] = ["→", "-->", "->", "::=", ":=", "=>", ":"];

pub struct Head<'a> {
    /// With one space between its words.
    pub name: String,
    pub span: Span,
    pub sign: &'a [Glyph],
    pub body: &'a [Glyph],
}

/// `line` has no indentation.
pub fn head(line: &[Glyph]) -> Option<Head<'_>> {
    let after_let = line.strip_any(&["Let ", "let "]).map(Glyphs::trim_start);
    let worded = [" stands for ", " stand for ", " denote ", " be "];
    after_let.and_then(|rest| named(rest, &worded)).or_else(|| named(line, &[]))
}

fn named<'a>(line: &'a [Glyph], worded: &[&str]) -> Option<Head<'a>> {
    let bracketed = line.strip("<");
    let start = bracketed.unwrap_or(line);
    let mut end = if start.at(0) == 'Σ' { 1 } else { word_end(start, 0)? };
    let mut is_one_word = true;
    loop {
        let (name, rest) = start.split_at(end);
        let rest = if bracketed.is_some() { rest.strip(">") } else { Some(rest) };
        let sign = rest.and_then(|rest| {
            let tight = rest.trim_start();
            // `a b = c` is more likely an expression that holds an equals sign.
            let equals = || tight.strip("=").filter(|body| is_one_word && body.at(0) != '=');
            let body =
                tight.strip_any(&SIGNS).or_else(equals).or_else(|| rest.strip_any(worded))?;
            Some((rest.before(body).trim(), body.trim()))
        });
        if let Some((sign, body)) = sign {
            let words: Vec<String> = name.text().split_whitespace().map(String::from).collect();
            return Some(Head { name: words.join(" "), span: name.span(), sign, body });
        }
        let next = if start.at(end) == '-' { end + 1 } else { start.skip(end, |c| c == ' ') };
        is_one_word &= start.at(end) == '-' || bracketed.is_some();
        end = word_end(start, next).filter(|_| next > end)?;
    }
}

fn word_end(glyphs: &[Glyph], start: usize) -> Option<usize> {
    let first = glyphs.at(start);
    (is_word(first) && !first.is_ascii_digit())
        .then(|| glyphs.skip(glyphs.skip(start, is_word), |c| c == '\''))
}
