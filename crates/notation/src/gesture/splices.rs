//! Small changes to a text that leave its lines and columns tidy.

use crate::notes::joined;
use base::{Fix, Span};

pub type Splice = (Span, String);
pub type Splices = Vec<Splice>;

pub fn apply(text: &str, splices: Splices) -> String {
    let fix = joined(text, "", splices);
    let mut text = text.to_owned();
    text.replace_range(fix.span.range(), &fix.text);
    text
}

/// The part of `text` within `span`, with `splices` made.
pub fn copy(text: &str, span: Span, splices: Splices) -> String {
    let shift = |(at, new): Splice| {
        (Span::new(at.start - span.start, at.end.min(span.end) - span.start), new)
    };
    apply(span.of(text), splices.into_iter().map(shift).collect())
}

/// The smallest single edit from `old` to `new`.
pub fn difference(old: &str, new: &str, label: &str) -> Fix {
    let shared = |(a, b): (char, char)| (a == b).then_some(a.len_utf8());
    let start: usize = old.chars().zip(new.chars()).map_while(shared).sum();
    let end: usize =
        old[start..].chars().rev().zip(new[start..].chars().rev()).map_while(shared).sum();
    Fix {
        label: label.into(),
        span: Span::from(start..old.len() - end),
        text: new[start..new.len() - end].into(),
    }
}

/// The line that `offset` is on, without its line break.
pub fn line(text: &str, offset: u32) -> Span {
    let (before, after) = text.split_at(offset as usize);
    let start = before.rfind(['\n', '\r']).map_or(base::after_bom(before) as usize, |at| at + 1);
    Span::from(start..before.len() + after.find(['\n', '\r']).unwrap_or(after.len()))
}

pub fn width(text: &str) -> usize {
    text.chars().count()
}

fn line_break(text: &str) -> &'static str {
    if text.contains("\r\n") { "\r\n" } else { "\n" }
}

pub fn line_after(text: &str, offset: u32, new: &str) -> Splice {
    (Span::at(line(text, offset).end), format!("{}{new}", line_break(text)))
}

pub fn last_line(text: &str, new: &str) -> Splice {
    match text.trim_end().len() as u32 {
        0 => (Span::at(0), format!("{new}{}", line_break(text))),
        end => line_after(text, end, new),
    }
}

/// Takes out a statement with the signs after it, and its line too if nothing else is on that.
pub fn removal(text: &str, span: Span) -> Splice {
    let line = line(text, span.start);
    let after = text[span.end as usize..line.end.max(span.end) as usize]
        .trim_start_matches([' ', '\t', ',', ';']);
    if !after.is_empty() || !Span::new(line.start, span.start).of(text).trim().is_empty() {
        return (Span::new(span.start, line.end - after.len() as u32), String::new());
    }
    let rest = &text[line.end as usize..];
    let line_break = if rest.starts_with("\r\n") { 2 } else { rest.len().min(1) };
    (Span::new(line.start, line.end + line_break as u32), String::new())
}

/// Replaces a cell, and takes up the difference in the spaces after it.
pub fn padded(text: &str, span: Span, new: &str) -> Splice {
    let after = &text[span.end as usize..];
    let rest = after.trim_start_matches(' ');
    let spaces = after.len() - rest.len();
    if spaces == 0 || rest.is_empty() || rest.starts_with(['\n', '\r']) {
        return (span, new.to_owned());
    }

    let room = (width(span.of(text)) + spaces).saturating_sub(width(new));
    (Span::new(span.start, span.end + spaces as u32), format!("{new}{}", " ".repeat(room.max(1))))
}
