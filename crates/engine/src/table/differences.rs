//! A pest parser picks each token by what the grammar allows at that place, in the order of its
//! choices. That need not be the longest match, which is what the scanner's table shows.

use crate::reading::Reading;
use automata::NamedDfa;
use base::syntax::{Category, Token};
use base::words::counted;
use base::{Budget, OverBudget, Position, after_bom};
use protocol::{Differences, Named, Target};
use std::ops::Range;

const LISTED: usize = 5;

/// Characters read for each one in the source, and to begin with. Looking far ahead from every
/// token would take quadratic time.
const READS_PER_CHARACTER: u64 = 4;
const FREE_READS: u64 = 1_000_000;

pub fn find(scanner: &NamedDfa, reading: &Reading) -> Differences {
    let mut budget = Budget::new(FREE_READS + READS_PER_CHARACTER * reading.source.len() as u64);
    let (mut first, mut count, mut unchecked) = (Vec::new(), 0, None);
    let start = after_bom(&reading.source);
    for token in reading.tokens().iter().filter(|token| token.span.end > start) {
        match is_longest_match(scanner, reading, token, &mut budget) {
            Ok(true) => {}
            Ok(false) => {
                count += 1;
                first.extend((count <= LISTED).then(|| link(reading, token)));
            }
            Err(OverBudget) => {
                unchecked = Some(reading.position(token.span.start).line);
                break;
            }
        }
    }
    let unchecked =
        unchecked.map(|line| format!("The parser's tokens are compared only up to line {line}."));
    let found = (count > 0)
        .then(|| format!("The parser departs from longest match at {}:", counted(count, "token")));
    Differences { summary: Vec::from_iter(unchecked.into_iter().chain(found)).join(" "), first }
}

fn is_longest_match(
    scanner: &NamedDfa,
    reading: &Reading,
    token: &Token,
    budget: &mut Budget,
) -> Result<bool, OverBudget> {
    let (symbol, Range { mut start, end }) = (reading.symbol(token), token.span.range());
    loop {
        let (found, read) = scanner.dfa.longest_match(&reading.source[start..]);
        budget.spend(read as u64)?;
        let Some((length, kind)) = found else {
            return Ok(symbol.category() == Some(Category::Unknown));
        };
        start += length;
        let is_same_kind = scanner.token(kind) == symbol.name;
        // One token of whitespace is a run of matches.
        if !is_same_kind || start >= end || symbol.category() != Some(Category::Space) {
            return Ok(is_same_kind && start == end);
        }
    }
}

fn link(reading: &Reading, token: &Token) -> Named {
    let Position { line, column } = reading.position(token.span.start);
    Named {
        name: format!("{line}:{column}"),
        category: None,
        target: Some(Target::Source(token.span)),
    }
}
