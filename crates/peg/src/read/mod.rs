//! Grammar text to [`Grammar`].
//!
//! `pest_meta` parses the text. Its later stages are not used: they drop the spans that link a tree
//! to its grammar, panic on some texts, and take exponential time on a ladder of precedence rules.

mod builtins;
mod checks;
mod lexemes;
mod lower;
mod shadowing;
mod syntax_error;

pub use lexemes::highlight;
pub use shadowing::shadowed_alternatives;

use crate::grammar::Grammar;
use base::{Diagnostic, OrderBy, Span, after_bom, limits};
use pest_meta::parser::{self, Rule as Meta};

/// Reads and checks a grammar. The errors are in the order of the text.
pub fn read(text: &str) -> Result<Grammar, Vec<Diagnostic>> {
    as_typed(text).map_err(|mut errors| {
        base::lookalike::blame(text, &mut errors, |plain| as_typed(plain).is_ok());
        errors
    })
}

fn as_typed(text: &str) -> Result<Grammar, Vec<Diagnostic>> {
    if text.len() > limits::GRAMMAR_BYTES {
        let message =
            format!("this grammar is larger than the limit of {} KB", limits::GRAMMAR_BYTES >> 10);
        return Err(vec![Diagnostic::limit(Span::at(0), message)]);
    }
    let lexemes = lexemes::split(text);
    syntax_error::check_lexemes(text, &lexemes).map_err(|error| vec![error])?;

    // Spaces take the place of a BOM, so that every offset stays the same.
    let bom = after_bom(text) as usize;
    let plain = " ".repeat(bom) + &text[bom..];
    let pairs = parser::parse(Meta::grammar_rules, &plain)
        .map_err(|error| vec![syntax_error::explain(text, &lexemes, &error)])?;

    let in_order = |mut errors: Vec<Diagnostic>| {
        errors.order_by(|error| error.span);
        errors
    };
    let grammar = lower::lower(pairs).map_err(in_order)?;
    let errors = checks::check(&grammar);
    if errors.is_empty() { Ok(grammar) } else { Err(in_order(errors)) }
}

fn too_deep(span: Span) -> Diagnostic {
    Diagnostic::limit(
        span,
        format!("this is nested more than {} deep, which is the limit", limits::GRAMMAR_NESTING),
    )
    .with_hint("move the inner part into a rule of its own")
}
