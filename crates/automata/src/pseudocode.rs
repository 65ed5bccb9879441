//! The table-driven recognizer and scanner as pseudocode, and the lines that each step runs.
//! Lines count from 0.

use crate::{LexemeKind, RunStep, ScanStep, Verdict};

/// The driver of a DFA's table, after the one in the scanning lecture.
pub const RECOGNIZER: [&str; 10] = [
    "state ← start state; token_value ← \"\"",
    "char ← next_char()",
    "while char is not the delimiter (the end):",
    "    class ← char_class[char]",
    "    state ← next_state[class, state]",
    "    if state is an error state: return error",
    "    token_value ← token_value + char",
    "    char ← next_char()",
    "if state is final: return token_value",
    "else: return error",
];

/// The driver of a scanner's table: longest match, with backing up.
pub const SCANNER: [&str; 11] = [
    "state ← start state; longest ← none",
    "while there is more input:",
    "    char ← next_char()",
    "    class ← char_class[char]",
    "    state ← next_state[class, state]",
    "    if state is the error state: leave the loop",
    "    if state is final: longest ← the text read",
    "if longest is none:",
    "    skip one character; return error unless it is whitespace",
    "back up to the end of longest",
    "return longest, as the token of its final state",
];

/// What a driver has just done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    Start,
    Move {
        is_final: bool,
    },
    NoMove,
    /// The input ends in a final state, or the scanner has its token.
    Accept,
    /// The input ends in another state, or the scanner has no token.
    Reject,
}

impl Moment {
    /// The lines of [`RECOGNIZER`] that run. The last is the one to point at.
    pub const fn recognizer_lines(self) -> &'static [usize] {
        match self {
            Moment::Start => &[0, 1],
            Moment::Move { .. } => &[3, 4, 6, 7],
            Moment::NoMove => &[3, 4, 5],
            Moment::Accept => &[8],
            Moment::Reject => &[9],
        }
    }

    /// The lines of [`SCANNER`] that run. The last is the one to point at.
    pub const fn scanner_lines(self) -> &'static [usize] {
        match self {
            Moment::Start => &[0],
            Moment::Move { is_final: false } => &[2, 3, 4],
            Moment::Move { is_final: true } => &[2, 3, 4, 6],
            Moment::NoMove => &[2, 3, 4, 5],
            Moment::Accept => &[9, 10],
            Moment::Reject => &[7, 8],
        }
    }
}

impl RunStep {
    /// For a run on a DFA, the lines of [`RECOGNIZER`].
    pub fn lines(&self) -> &'static [usize] {
        let moment = match self {
            RunStep::Start { .. } => Moment::Start,
            RunStep::Read { to, .. } if !to.is_empty() => Moment::Move { is_final: false },
            RunStep::Read { .. } | RunStep::End(Verdict::NoMove { .. }) => Moment::NoMove,
            RunStep::End(Verdict::Accepted(_)) => Moment::Accept,
            RunStep::End(Verdict::NotFinal(_)) => Moment::Reject,
        };
        moment.recognizer_lines()
    }
}

impl ScanStep {
    /// The lines of [`SCANNER`].
    pub fn lines(&self) -> &'static [usize] {
        let moment = match *self {
            ScanStep::Begin { .. } => Moment::Start,
            ScanStep::Read { step, .. } if step.to.is_none() => Moment::NoMove,
            ScanStep::Read { step, longest, .. } => Moment::Move {
                is_final: longest.is_some_and(|it| it.span.end as usize == step.end()),
            },
            ScanStep::Emit { lexeme, .. } if matches!(lexeme.kind, LexemeKind::Token(_)) => {
                Moment::Accept
            }
            ScanStep::Emit { .. } => Moment::Reject,
        };
        moment.scanner_lines()
    }
}
