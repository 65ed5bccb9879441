//! Context-free grammars as textbooks print them.

pub mod reading;
pub mod write;

use crate::glyphs::{self, Glyphs};
use crate::{GrammarAnswers, GrammarReading, Outcome};
use base::Diagnostic;
use cfg::Grammar;

/// Reads BNF, EBNF or a JFLAP file.
pub fn read_grammar(text: &str, _answers: &GrammarAnswers) -> GrammarReading {
    let glyphs = glyphs::fold(text);
    let lines: Vec<_> = glyphs::lines(&glyphs).map(|line| (line.text(), line.span())).collect();
    let (mut rules, mut errors) = (Vec::new(), Vec::new());
    for (line, span) in &lines {
        match ["→", "->", "::="].iter().find_map(|arrow| line.split_once(arrow)) {
            Some((left, right)) => rules.extend(right.split('|').map(|symbols| {
                (left.trim(), symbols.split_whitespace().filter(|&name| name != "ε").collect())
            })),
            None => errors.push(Diagnostic::error(*span, "this line has no arrow")),
        }
    }
    let outcome = match (errors.is_empty(), rules.is_empty()) {
        (false, _) => Outcome::Errors(errors),
        (true, true) => Outcome::Blank,
        (true, false) => Outcome::Read(Grammar::of_names(&rules).into()),
    };
    GrammarReading { outcome, warnings: Vec::new(), colours: Vec::new() }
}
