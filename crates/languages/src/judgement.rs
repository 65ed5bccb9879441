//! Whether a text is a sentence of a language, without the work of repairing it.

use crate::Language;
use base::{Budget, Diagnostic};

/// From the farthest from being a sentence to the nearest. Each place is a byte offset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Judgement {
    PastLimit,
    Rejected(u32),
    /// A pest grammar that does not ask for the end of the input matched only up to there.
    InPart(u32),
    /// It is derived from the start symbol, but has a nonterminal.
    Form,
    Accepted,
}

impl Judgement {
    /// The error is at the next token, or just after the last.
    pub(crate) fn rejected_after(end: u32, source: &str) -> Judgement {
        let gap = source[end as usize..].find(|c: char| !c.is_whitespace());
        Judgement::Rejected(end + gap.unwrap_or(0) as u32)
    }
}

pub fn judge(language: &dyn Language, source: &str, budget: &mut Budget) -> Judgement {
    let judgement = match language.context_free() {
        Some(grammar) => grammar.judge(source, budget).ok(),
        None => judge_pest(language, source, budget),
    };
    judgement.unwrap_or(Judgement::PastLimit)
}

fn judge_pest(language: &dyn Language, source: &str, budget: &mut Budget) -> Option<Judgement> {
    let end = match language.pest()?.reach(source, budget).ok()? {
        Ok(end) => end,
        Err(farthest) => return Some(Judgement::Rejected(farthest)),
    };
    // A built-in has errors that its grammar does not find, such as a number that is too large.
    let parse = language.parse(source).ok()?;
    Some(match parse.diagnostics.into_iter().find(Diagnostic::is_error) {
        Some(error) => Judgement::Rejected(error.span.start),
        None if source[end as usize..].trim().is_empty() => Judgement::Accepted,
        None => Judgement::InPart(end),
    })
}
