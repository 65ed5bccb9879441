//! What a reader gathers on its way, and why it stops.

use crate::{Choice, Outcome, Question};
use base::syntax::Category;
use base::words::number;
use base::{Diagnostic, Fix, Span, limits};

#[derive(Default)]
pub struct Notes {
    pub warnings: Vec<Diagnostic>,
    pub colours: Vec<(Span, Category)>,
}

impl Notes {
    pub fn is_full(&self) -> bool {
        self.warnings.len() >= limits::WARNINGS
    }

    pub fn warn(&mut self, warning: Diagnostic) {
        if !self.is_full() && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    pub fn colour(&mut self, span: Span, category: Category) {
        self.colours.push((span, category));
    }

    /// Puts both lists in the order of the text.
    pub fn sort(&mut self) {
        self.warnings.sort_by_key(|warning| warning.span.start);
        self.colours.retain(|(span, _)| !span.is_empty());
        self.colours.sort_by_key(|(span, _)| span.start);
        self.colours.dedup_by(|next, kept| next.0.start < kept.0.end);
    }
}

pub enum Stop {
    Errors(Vec<Diagnostic>),
    Ask(Question),
}

impl Stop {
    /// A question that either of two edits settles.
    pub fn ask(span: Span, message: impl Into<String>, edits: [Fix; 2]) -> Stop {
        let choices = edits.map(Choice::Edit).into();
        Stop::Ask(Question { span, message: message.into(), choices })
    }
}

impl From<Diagnostic> for Stop {
    fn from(error: Diagnostic) -> Stop {
        Stop::Errors(vec![error])
    }
}

pub fn outcome<T>(result: Result<Option<T>, Stop>) -> Outcome<T> {
    match result {
        Ok(Some(read)) => Outcome::Read(read),
        Ok(None) => Outcome::Blank,
        Err(Stop::Errors(errors)) => Outcome::Errors(errors),
        Err(Stop::Ask(question)) => Outcome::Question(question),
    }
}

pub fn check_length(text: &str, most: usize) -> Result<(), Diagnostic> {
    if text.len() <= most {
        return Ok(());
    }
    let message = format!(
        "this text has {} bytes, and can have at most {}",
        number(text.len()),
        number(most)
    );
    Err(Diagnostic::limit(Span::default(), message))
}

/// Every result, or else the first errors, so that one bad line does not hide the next.
pub fn all<T>(results: impl Iterator<Item = Result<T, Diagnostic>>) -> Result<Vec<T>, Stop> {
    let (mut values, mut errors) = (Vec::new(), Vec::new());
    for result in results {
        match result {
            Ok(value) => values.push(value),
            Err(error) => errors.push(error),
        }
        if errors.len() == limits::SYNTAX_ERRORS {
            break;
        }
    }
    if errors.is_empty() { Ok(values) } else { Err(Stop::Errors(errors)) }
}

/// One edit that makes all of `splices`. Of two that overlap, the first counts.
pub fn joined(text: &str, label: impl Into<String>, mut splices: Vec<(Span, String)>) -> Fix {
    splices.sort_by_key(|(span, _)| *span);
    let start = splices.first().map_or(0, |(span, _)| span.start);
    let (mut end, mut replacement) = (start, String::new());
    for (span, new) in splices {
        if span.start >= end {
            replacement += Span::new(end, span.start).of(text);
            replacement += &new;
        }
        end = end.max(span.end);
    }
    Fix { label: label.into(), span: Span::new(start, end), text: replacement }
}
