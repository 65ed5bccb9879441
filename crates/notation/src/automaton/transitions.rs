//! Transitions that are written with an arrow or as a function, several to a line if need be.

use super::cells::{group_length, item_end, items};
use super::states::after_marks;
use crate::glyphs::{Glyph, Glyphs};
use crate::symbols::quotation_length;

const ARROWS: [&str; 3] = ["→", "->", "=>"];

/// How far the `) =` of a function is looked for, so that a long line of brackets is read in one pass.
const LONGEST_ARGUMENT: usize = 256;

/// The parts of a transition, none of them empty.
pub struct Parts<'a> {
    pub whole: &'a [Glyph],
    pub from: &'a [Glyph],
    pub labels: &'a [Glyph],
    pub to: &'a [Glyph],
    pub shape: Shape,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    /// `δ(q0, a) = q1`, `(q0, a) → q1` or `(q0, a, q1)`.
    Function,
    /// `q0 -a-> q1`.
    Arrow,
    /// `q0 a q1`, `q0, a → q1` or `q0 → q1 : a`, which other notations have too.
    Loose,
}

/// Nothing unless the whole line is transitions.
pub fn on_line(line: &[Glyph]) -> Option<Vec<Parts<'_>>> {
    let mut rest = line.trim().trim_end(|c| ",;".contains(c));
    let mut found = Vec::new();
    while !rest.is_empty() {
        let parts = function(rest).or_else(|| arrow(rest))?;
        // In `q0 -a-> q1 -b-> q2`, a target is the next source.
        let is_chained =
            parts.shape == Shape::Arrow && rest[parts.whole.len()..].strip(" -").is_some();
        rest = &rest[parts.whole.len() - if is_chained { parts.to.len() } else { 0 }..];
        rest = &rest[rest.skip(0, |c| " ,;".contains(c))..];
        found.push(parts);
    }
    (!found.is_empty()).then_some(found)
}

/// The targets that `glyphs` starts with, and what follows them.
fn targets(glyphs: &[Glyph]) -> Option<(&[Glyph], &[Glyph])> {
    let glyphs = glyphs.trim_start();
    let mut end = item_end(glyphs, 0);
    // A comma leads to another target, unless another transition starts there.
    while glyphs.at(end) == ',' {
        let next = item_end(glyphs, glyphs.skip(end + 1, |c| c == ' '));
        if !",\n".contains(glyphs.at(next)) || (end..next).any(|at| is_sign(&glyphs[at..])) {
            break;
        }
        end = next;
    }
    let (to, rest) = glyphs.split_at(end);
    // The last transition may end a sentence.
    Some((to.trim_end(|c| c == '.'), rest)).filter(|(to, _)| !to.is_empty())
}

fn is_sign(glyphs: &[Glyph]) -> bool {
    glyphs.strip_any(&ARROWS).is_some() || glyphs.at(0) == '='
}

fn function(glyphs: &[Glyph]) -> Option<Parts<'_>> {
    let name = glyphs.skip(0, |c| c.is_alphabetic() || c == '\\');
    let inside = glyphs[name..].trim_start().strip_any(&["(", "["])?.trim_start();
    // `q0 ( q1` has a space after its first word, and no comma after the second.
    let (from, rest) = inside.split_at(item_end(inside, 0));
    let rest = rest.trim_start().strip(",")?.trim_start();
    let sign_after = |at: usize| {
        let after = rest[at..].strip_any(&[")", "]"])?.trim_start();
        Some((at, after.strip_any(&["-->", "→", "->", "=>", "=", ":="])?))
    };
    let (labels, to, after) = match (1..rest.len().min(LONGEST_ARGUMENT)).find_map(sign_after) {
        Some((end, after)) => targets(after).map(|(to, after)| (rest[..end].trim(), to, after))?,
        None if name == 0 && glyphs.at(0) == '(' => {
            let (labels, rest) = rest.split_at(item_end(rest, 0));
            let (to, after) = rest
                .trim_start()
                .strip(",")?
                .split_at(rest.trim_start()[1..].skip(0, |c| c != ')'));
            (labels, Some(to.trim()).filter(|to| items(to).count() == 1)?, after.strip(")")?)
        }
        None => return None,
    };
    Some(Parts { whole: glyphs.before(after), from, labels, to, shape: Shape::Function })
}

/// The glyphs from `at` that belong together, since an arrow in quotes or in a class is no arrow.
fn label_length(glyphs: &[Glyph], at: usize) -> usize {
    let rest = &glyphs[at..];
    let starts_label = at > 0
        && " -,".contains(glyphs.at(at - 1))
        && rest[1..].strip_any(&["-> ", "→ "]).is_none();
    match rest.at(0) {
        '\'' | '"' if starts_label => quotation_length(rest).unwrap_or(1),
        '[' if starts_label => group_length(rest),
        _ => 1,
    }
}

fn arrow(glyphs: &[Glyph]) -> Option<Parts<'_>> {
    let name = after_marks(glyphs);
    let mut end = item_end(name, 0);
    let is_glued =
        !"\"([{".contains(name.at(0)) && (0..end).any(|at| name[at..].strip_any(&ARROWS).is_some());
    if is_glued {
        end = name.skip(0, |c| !"-→=".contains(c));
    }
    let rest = &name[end..];
    let from = Some(glyphs.before(rest)).filter(|_| end > 0)?;
    let mut places = std::iter::successors(Some(0), |&at| {
        (at < rest.len()).then(|| at + label_length(rest, at))
    });
    let (at, after) = places.find_map(|at| Some((at, rest[at..].strip_any(&ARROWS)?)))?;
    let (to, after) = targets(after)?;
    let middle = rest[..at].trim();
    if middle.iter().all(|glyph| glyph.c == '-') {
        let (to, after) = match to.strip_end(":") {
            Some(to) => (to, after),
            None => (to, after.trim_start().strip_any(&[":", "on "])?),
        };
        let labels = Some(after.trim()).filter(|labels| !labels.is_empty())?;
        return Some(Parts { whole: glyphs, from, labels, to, shape: Shape::Loose });
    }
    let (labels, shape) = if middle.at(0) == '-' {
        // A dash beside a comma is a label: `-+,-->`.
        let dashes = middle.skip(0, |c| c == '-');
        let labels = &middle[dashes - usize::from(middle.at(dashes) == ',' && dashes > 1)..];
        let bare = labels.trim_end(|c| c == '-');
        let keeps_dash =
            bare.len() < labels.len() && bare.len() > 1 && ",\\".contains(bare.at(bare.len() - 1));
        (&labels[..bare.len() + usize::from(keeps_dash)], Shape::Arrow)
    } else if is_glued {
        return None;
    } else {
        (
            middle
                .strip(",")
                .filter(|labels| !labels.is_empty())
                .unwrap_or(middle)
                .trim_end(|c| c == '-'),
            Shape::Loose,
        )
    };
    let labels = Some(labels.trim()).filter(|labels| !labels.is_empty())?;
    Some(Parts { whole: glyphs.before(after), from, labels, to, shape })
}
