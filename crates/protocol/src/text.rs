//! What is shown in and under the editors.

use crate::{Item, Target, Topic};
use base::syntax::Category;
use base::{Diagnostic, Position, Severity, Span};
use serde::{Deserialize, Serialize};

/// An editor. In the second workspace, the source is the test string and the grammar the definition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Text {
    Source,
    Grammar,
    /// The definition to compare with.
    Other,
    Lexer,
}

impl Text {
    pub fn target(self, span: Span) -> Option<Target> {
        match self {
            Text::Source => Some(Target::Source(span)),
            Text::Grammar => Some(Target::Grammar(span)),
            Text::Other => None,
            Text::Lexer => Some(Topic::Lexer.part(Item::Pair(span.start, span.end))),
        }
    }
}

/// What to paint on the drawn part of an editor's text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Marks {
    pub colours: Vec<Colour>,
    pub lit: Vec<Span>,
    pub underlines: Vec<(Span, Severity)>,
    /// For a list of strings: where each ends, and whether it is accepted.
    pub verdicts: Vec<(u32, bool)>,
    /// The offset to scroll into view.
    pub reveal: Option<u32>,
}

/// Start, end and category. There are hundreds in a reply, so it travels as a bare array.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Colour(pub u32, pub u32, pub Category);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Message {
    pub position: Position,
    pub diagnostic: Diagnostic,
}

/// The first of a text's diagnostics, errors before warnings, and a count of them all.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Messages {
    pub first: Vec<Message>,
    pub errors: u32,
    pub warnings: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    Accepted,
    /// The start rule matched, and left the end of the source unread.
    AcceptedInPart,
    Rejected,
    /// The job is past a limit.
    Refused,
    /// There is a lexer, and no grammar.
    Scanned,
    /// There is no grammar without errors to read the source with.
    #[default]
    NoGrammar,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SourceView {
    pub verdict: Verdict,
    /// Without whitespace and comments.
    pub token_count: u32,
    pub messages: Messages,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GrammarView {
    /// If so, the other views are those of the last good grammar.
    pub is_broken: bool,
    /// Whether the grammar that the views use is context-free, and not pest's.
    pub is_textbook: bool,
    pub start_rule: String,
    pub start_rules: Vec<String>,
    pub messages: Messages,
}
