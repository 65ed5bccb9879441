//! "Let me try" and exercises. Both live in a document's settings, so the first screen has no code
//! for them, and a student's work is saved and shared like any other.

use crate::{Document, Look};
use serde::{Deserialize, Serialize};

/// The table that is being tried, outside an exercise.
pub const TRY: &str = "try";
/// The [`Task`] of an exercise, and its words.
pub const EXERCISE: &str = "exercise";
pub const PROMPT: &str = "prompt";
/// Starts the name of each setting that holds a cell. The table, row and column follow.
pub const CELL: &str = "cell ";
/// Starts the name of a token's transition table. Without a token, it is the whole scanner's.
pub const TOKEN_TABLE: &str = "token:";

/// What a student is to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task<'a> {
    /// A definition of the reference answer's language.
    Write(Form),
    TwoTrees,
    /// The table with that name.
    Fill(&'a str),
}

/// What an answer has to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Expression,
    Automaton,
    Dfa,
    MinimalDfa,
    Grammar,
}

/// Links and saved documents hold these names, so none may change.
const TASKS: [(&str, Task); 6] = [
    ("write-expression", Task::Write(Form::Expression)),
    ("write-automaton", Task::Write(Form::Automaton)),
    ("write-dfa", Task::Write(Form::Dfa)),
    ("write-minimal-dfa", Task::Write(Form::MinimalDfa)),
    ("write-grammar", Task::Write(Form::Grammar)),
    ("two-trees", Task::TwoTrees),
];

impl<'a> Task<'a> {
    pub fn named(name: &'a str) -> Task<'a> {
        TASKS.iter().find(|task| task.0 == name).map_or(Task::Fill(name), |task| task.1)
    }

    pub fn name(self) -> &'a str {
        match self {
            Task::Fill(table) => table,
            _ => TASKS.iter().find(|task| task.1 == self).map_or("", |task| task.0),
        }
    }
}

impl Document {
    pub fn is_exercise(&self) -> bool {
        !self.setting(EXERCISE).is_empty()
    }

    pub fn task(&self) -> Option<Task<'_>> {
        match (self.setting(EXERCISE), self.setting(TRY)) {
            ("", "") => None,
            ("", table) => Some(Task::Fill(table)),
            (name, _) => Some(Task::named(name)),
        }
    }

    /// Whether a worksheet takes the place of the usual views.
    pub fn hides_views(&self) -> bool {
        matches!(self.task(), Some(Task::Fill(_) | Task::TwoTrees))
    }
}

/// What Check made of the answer as it stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grade {
    pub standing: Standing,
    /// Backquotes enclose literal text.
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Standing {
    Correct,
    /// A grammar, in which no mistake was found up to some length. That is no proof.
    Unrefuted,
    Wrong,
    /// Nothing is wrong so far, but something is missing.
    Incomplete,
    /// It cannot be read, is in the wrong notation, or is past a limit.
    Unjudged,
}

/// A table with cells to fill in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WorksheetBlock {
    pub name: String,
    /// Each with its tip.
    pub headings: Vec<(String, String)>,
    /// The column that starts its second half.
    pub divider: Option<u32>,
    pub rows: Vec<Vec<Field>>,
    /// How many characters a cell has room for at first.
    pub width: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Field {
    /// The setting that holds what is typed here. Without one, the text is given.
    pub setting: Option<String>,
    /// If it is typed, the text that `mark` is for.
    pub text: String,
    pub mark: Option<(Tick, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tick {
    Right,
    Wrong,
    Missing,
    Unreadable,
}

/// The exercises that a document can be turned into.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Proposal {
    /// The name of each task, and what it is called.
    pub tasks: Vec<(String, String)>,
    /// The one that the rest is about.
    pub chosen: String,
    /// What a check of the reference answer found.
    pub finding: (String, Look),
    /// With a prompt to start from. `None` if it cannot be set, or not yet.
    pub exercise: Option<Document>,
}
