//! Sorts the lines of an automaton by what they are.

use super::cells::items;
use super::declarations::{self, Declared};
use super::grid::is_corner_word;
use super::transitions::{self, Parts, Shape};
use crate::expression::{Line, head::head};
use crate::glyphs::{self, Glyph, Glyphs};
use base::Span;

#[derive(Default)]
pub struct Lines<'a> {
    pub comments: Vec<Span>,
    pub declared: Vec<Declared<'a>>,
    pub transitions: Vec<Parts<'a>>,
    pub definitions: Vec<Line<'a>>,
    /// Rows of a table, or transitions such as `q0 a q1`. They keep their indentation.
    pub plain: Vec<&'a [Glyph]>,
    /// Whether a line is ruled across, as under the header of a table.
    pub has_rule: bool,
}

pub fn sort(glyphs: &[Glyph]) -> Lines<'_> {
    let mut lines = Lines::default();
    for whole in glyphs::lines(glyphs) {
        let is_comment =
            |&at: &usize| whole[at..].strip("//").is_some() && (at == 0 || whole.at(at - 1) == ' ');
        let (line, comment) =
            whole.split_at((0..whole.len()).find(is_comment).unwrap_or(whole.len()));
        lines.comments.extend((!comment.is_empty()).then(|| comment.trim().span()));
        let content = line.trim();
        if content.is_empty() {
            continue;
        }
        let found = transitions::on_line(content);
        let is_sure = found.as_ref().is_some_and(|found| found[0].shape != Shape::Loose);
        let is_header = !is_sure && items(content).next().is_some_and(is_corner_word);
        if is_rule(content) {
            lines.has_rule = true;
        } else if let Some(declared) = declarations::on_line(content).filter(|_| found.is_none()) {
            lines.declared.extend(declared);
        } else if let Some(found) = found.filter(|_| !is_header) {
            lines.transitions.extend(found);
        } else if let Some(head) =
            head(content).filter(|head| !is_header && !head.name.contains(' '))
        {
            lines.definitions.push(Line { glyphs: line, head: Some(head) });
        } else if !lines.plain.is_empty() || !is_caption(content) {
            lines.plain.push(line);
        }
    }
    lines
}

fn is_rule(line: &[Glyph]) -> bool {
    let is_drawn = |c: char| " -=|+:".contains(c) || ('─'..='╿').contains(&c);
    let is_long =
        line.windows(2).any(|pair| "-=:".contains(pair[0].c) && "-=:".contains(pair[1].c));
    let is_short_markdown = line.at(0) == '|' && line.iter().all(|glyph| " -|".contains(glyph.c));
    (is_long || is_short_markdown) && line.iter().all(|glyph| is_drawn(glyph.c))
}

/// A line such as `INPUT SYMBOL` above a table's header.
fn is_caption(line: &[Glyph]) -> bool {
    line.split(|glyph| " |,;".contains(glyph.c)).all(|word| word.is_empty() || is_corner_word(word))
}
