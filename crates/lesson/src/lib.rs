//! A lesson is Markdown. `#` gives its title and each `##` starts a step. In a step, fenced blocks
//! such as `grammar`, `source` and `options` make the live document, and a quotation is the thing to try.

mod prose;
mod reader;
mod setup;
#[cfg(test)]
mod tests;

pub use prose::{Element, Piece, Prose};
pub use reader::read;
pub use setup::{Name, Setup};

use std::fmt;

/// The name and the text of each file of `lessons/`.
pub const BUILT_IN: [(&str, &str); 4] = [
    ("abstract-syntax", include_str!("../../../lessons/abstract-syntax.md")),
    ("semantic-actions", include_str!("../../../lessons/semantic-actions.md")),
    ("scanning", include_str!("../../../lessons/scanning.md")),
    ("ast-design", include_str!("../../../lessons/ast-design.md")),
];

#[derive(Debug, PartialEq)]
pub struct Lesson {
    pub title: String,
    /// What stands before the first step, such as a credit.
    pub preface: Prose,
    /// At least one.
    pub steps: Vec<Step>,
}

impl Lesson {
    /// The first paragraph of the preface, which goes with every step.
    pub fn credit(&self) -> String {
        let mut depth = 0;
        let first = self.preface.iter().take_while(|piece| {
            depth +=
                i32::from(matches!(piece, Piece::Open(_))) - i32::from(**piece == Piece::Close);
            depth > 0
        });
        prose::text(&self.preface[..first.count()])
    }
}

#[derive(Debug, PartialEq)]
pub struct Step {
    pub title: String,
    pub prose: Prose,
    /// What to try.
    pub task: Prose,
    pub setup: Setup,
}

/// Backquotes enclose literal text.
#[derive(Debug, PartialEq, Eq)]
pub struct Fault {
    pub line: usize,
    pub words: String,
}

impl Fault {
    /// For a name that is none of those `known`. `kind` is a noun.
    pub fn unknown(kind: &str, name: &Name, known: &[&str]) -> Fault {
        use base::words::{list, nearest, quoted};
        let hint = match nearest(&name.text, known.iter().copied()) {
            Some(near) => format!("Did you mean {}?", quoted(near)),
            None => {
                format!("Try {}.", list(&Vec::from_iter(known.iter().copied().map(quoted)), "or"))
            }
        };
        Fault {
            line: name.line,
            words: format!("there is no {kind} {}. {hint}", quoted(&name.text)),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "In line {} of the lesson, {}", self.line, self.words)
    }
}
