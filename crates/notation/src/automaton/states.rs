//! The names of states, their marks, and lists of them.

use super::cells::{group_length, items};
use super::syntax::{Mention, States, Vocabulary};
use crate::glyphs::{Glyph, Glyphs, is_itself, is_word};
use crate::spelling::quoted_text;
use crate::symbols::quotation;
use base::words::quoted;
use base::{Diagnostic, Span};

const START_MARKS: [&str; 5] = ["→", "-->", "->", "=>", ">"];
const FINAL_MARKS: [&str; 2] = ["*", "←"];
const START_REMARKS: [&str; 2] = ["(start)", "(initial)"];
const FINAL_REMARKS: [&str; 3] = ["(final)", "(accept)", "(accepting)"];

/// What follows the marks that `glyphs` starts with.
pub fn after_marks(mut glyphs: &[Glyph]) -> &[Glyph] {
    while let Some(rest) = glyphs.strip_any(&START_MARKS).or_else(|| glyphs.strip_any(&FINAL_MARKS))
    {
        glyphs = &rest[rest.skip(0, |c| " |,".contains(c))..];
    }
    glyphs
}

pub fn is_only_marks(cell: &[Glyph]) -> bool {
    after_marks(cell).is_empty()
}

pub fn is_remark(cell: &[Glyph]) -> bool {
    let text = || cell.text().to_lowercase();
    cell.at(0) == '(' && START_REMARKS.iter().chain(&FINAL_REMARKS).any(|remark| text() == *remark)
}

/// A dash or an empty set.
pub fn is_none(cell: &[Glyph]) -> bool {
    cell.iter().all(|glyph| glyph.c == '-')
        || ["∅", "{}", "{ }", "{∅}", "ø"].iter().any(|none| cell.is(none))
}

/// Whether a name needs no quotes.
pub fn is_plain(name: &str) -> bool {
    let is_edge = |c: char| is_word(c) && c != 'ø';
    name.starts_with(is_edge)
        && name.trim_end_matches('\'').ends_with(is_edge)
        && name.chars().all(|c| is_itself(c) && (is_word(c) || "'.-".contains(c)))
}

pub fn spelt(name: &str) -> String {
    if is_plain(name) { name.to_owned() } else { quoted_text(name) }
}

/// The members of `{q0, q1}` in order, if `cell` is a set.
pub fn members(cell: &[Glyph]) -> Option<Vec<String>> {
    let mut members: Vec<String> = match cell {
        _ if is_none(cell) => return (cell.at(0) != '-' && !cell.is_empty()).then(Vec::new),
        [Glyph { c: '{', .. }, inside @ .., Glyph { c: '}', .. }]
            if group_length(cell) == cell.len() =>
        {
            items(inside).map(Glyphs::text).collect()
        }
        _ => return None,
    };
    members.sort();
    Some(members)
}

pub fn unspaced(glyphs: &[Glyph]) -> String {
    let words: Vec<String> = glyphs.text().split_whitespace().map(String::from).collect();
    words.join(" ").replace(", ", ",").replace("{ ", "{").replace(" }", "}")
}

fn set_name<'a>(cell: &[Glyph], vocabulary: &'a Vocabulary) -> Option<&'a String> {
    Some(&vocabulary.set_names).filter(|names| !names.is_empty())?.get(&members(cell)?)
}

pub fn mention(cell: &[Glyph], vocabulary: &Vocabulary) -> Result<Mention, Diagnostic> {
    let mut found =
        Mention { name: String::new(), span: cell.span(), start_mark: None, final_mark: None };
    let mut mark = |is_start: bool, span: Span| {
        let slot = if is_start { &mut found.start_mark } else { &mut found.final_mark };
        slot.replace(span).map_or(Ok(()), |_| {
            Err(Diagnostic::error(span, "this state has the same mark twice")
                .with_hint("one `→` marks the start, and one `*` a final state; stars for bold or italic type have to go"))
        })
    };
    let mut name = after_marks(cell);
    let mut marks = cell.before(name);
    while !marks.is_empty() {
        let start = marks.strip_any(&START_MARKS);
        let rest = start.unwrap_or(&marks[1..]);
        mark(start.is_some(), marks.before(rest).span())?;
        marks = &rest[rest.skip(0, |c| " |,".contains(c))..];
    }
    loop {
        let remark = name
            .iter()
            .rposition(|glyph| glyph.c == '(')
            .filter(|&at| at > 0 && is_remark(&name[at..]));
        let star = name.len().checked_sub(1).filter(|&last| name.at(last) == '*');
        let Some((rest, suffix)) = remark.or(star).map(|at| name.split_at(at)) else { break };
        mark(START_REMARKS.contains(&&*suffix.text().to_lowercase()), suffix.span())?;
        name = rest.trim();
    }
    let hint = "a name is made of letters, digits, `_` and primes, as in `q0`; any other goes in double quotes";
    found.name = self::name(name, vocabulary).ok_or_else(|| {
        Diagnostic::error(
            cell.span(),
            format!("{} is not the name of a state", quoted(&cell.text())),
        )
        .with_hint(hint)
    })?;
    found.span = name.span();
    Ok(found)
}

fn name(glyphs: &[Glyph], vocabulary: &Vocabulary) -> Option<String> {
    let is_closed =
        || group_length(glyphs) == glyphs.len() && ")]}".contains(glyphs.at(glyphs.len() - 1));
    match glyphs.at(0) {
        _ if set_name(glyphs, vocabulary).is_some() => set_name(glyphs, vocabulary).cloned(),
        '"' => quotation(glyphs)
            .ok()
            .filter(|(name, rest)| rest.is_empty() && !name.is_empty())
            .map(|(name, _)| name),
        // Pairs name the states of a product, and Hopcroft and Ullman write subsets as `[q0,q1]`.
        '(' | '[' if is_closed() => Some(unspaced(glyphs)),
        '{' if is_closed() && !vocabulary.set_names.is_empty() => Some(unspaced(glyphs)),
        _ => {
            let text = glyphs.text();
            let text = match text.strip_suffix('"') {
                Some(primed) => format!("{primed}''"),
                None => text,
            };
            Some(text).filter(|text| is_plain(text))
        }
    }
}

/// A state, a set of states, a list with no braces, or none. `empty_at` places an empty cell.
pub fn list(cell: &[Glyph], empty_at: u32, vocabulary: &Vocabulary) -> Result<States, Diagnostic> {
    let span = if cell.is_empty() { Span::at(empty_at) } else { cell.span() };
    if is_none(cell) && set_name(cell, vocabulary).is_none() {
        return Ok(States { span, ..States::default() });
    }
    let is_set_of_states = vocabulary.set_names.is_empty()
        || cell.get(1..).is_some_and(|inside| inside.trim().at(0) == '{');
    let is_braced = is_set_of_states && cell.at(0) == '{' && cell.at(cell.len() - 1) == '}';
    let inside = if is_braced { &cell[1..cell.len() - 1] } else { cell };
    if inside.at(0) == '{'
        && group_length(inside) == inside.len()
        && inside.at(inside.len() - 1) != '}'
    {
        let error = Diagnostic::error(inside[0].span, "this `{` is never closed");
        return Err(error.with_hint("a set of states looks like `{q0, q1}`"));
    }
    let items = items(inside).map(|item| mention(item, vocabulary)).collect::<Result<_, _>>()?;
    Ok(States { span, items, is_braced })
}
