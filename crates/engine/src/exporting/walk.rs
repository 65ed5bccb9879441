//! A text's way through an automaton. The page shows it a step at a time, and an export as a table.

use crate::board::{Desk, Sheet};
use automata::{
    Automaton, Lexeme, LexemeKind, Log, NamedDfa, RunStep, ScanStep, simulate, wording,
};
use protocol::{Block, Topic};
use render::table::Table;
use std::ops::Range;

/// `None` past the limit on work.
pub fn of_run(automaton: &dyn Automaton, text: &str, desk: Desk) -> Option<Block> {
    let mut log = Log::on();
    simulate(automaton, text, &mut log).ok()?;
    let row = |index: usize| {
        let step = &log.steps[index];
        let read = match step {
            RunStep::Read { read: ' ', .. } => "␣".to_owned(),
            RunStep::Read { read, .. } => read.to_string(),
            _ => String::new(),
        };
        let states = match (step, step.states()) {
            (RunStep::End(_), _) => String::new(),
            (_, []) if automaton.is_deterministic() => "–".to_owned(),
            (_, &[state]) if automaton.is_deterministic() => automaton.name(state),
            (_, states) => wording::set_of(automaton, states.iter().copied()),
        };
        vec![index.to_string(), read, states, words(wording::run_step(automaton, text, step))]
    };
    Some(grid(
        "Walk",
        &["step", "read", "state", "what happens"],
        log.steps.len(),
        log.is_cut,
        &row,
        desk,
    ))
}

/// The tokens, and the scanner's steps. `lexemes` are in `text`, and the log is of `scanned`.
pub fn of_scan(
    scanner: &NamedDfa,
    (text, lexemes): (&str, &[Lexeme]),
    (scanned, log): (&str, &Log<ScanStep>),
    desk: Desk,
) -> Vec<Block> {
    let token = |lexeme: &Lexeme| match lexeme.kind {
        LexemeKind::Token(pattern) => Some((scanner.token(pattern), lexeme.span)),
        LexemeKind::Unknown => Some(("(no token)", lexeme.span)),
        _ => None,
    };
    let tokens = Vec::from_iter(lexemes.iter().filter_map(token));
    let token =
        |index: usize| vec![tokens[index].0.to_owned(), tokens[index].1.of(text).to_owned()];
    let step = |index: usize| {
        vec![index.to_string(), words(wording::scan_step(scanner, scanned, &log.steps[index]))]
    };
    vec![
        grid("Tokens", &["token", "text"], tokens.len(), false, &token, desk),
        grid("Walk", &["step", "what happens"], log.steps.len(), log.is_cut, &step, desk),
    ]
}

fn words(sentence: String) -> String {
    export::plain_prose(&sentence)
}

fn grid(
    name: &str,
    headings: &[&str],
    count: usize,
    is_cut: bool,
    row: &dyn Fn(usize) -> Vec<String>,
    desk: Desk,
) -> Block {
    let table = |rows: Range<usize>| Table {
        headings: headings.iter().map(|&heading| heading.to_owned()).collect(),
        rows: rows.map(row).collect(),
    };
    let symbols = if is_cut { usize::MAX } else { 0 };
    Sheet { symbols, ..Sheet::new(name, count, &table) }.block(desk, Topic::Run, 0)
}
