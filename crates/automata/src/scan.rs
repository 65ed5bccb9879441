//! Splits a text into tokens by longest match (Dragon book, section 3.8.3).

use crate::too_large::budget;
use crate::{Automaton, Dfa, Log, NamedNfa, Pattern, State, Step, Subsets, TooLarge};
use base::Span;
use rustc_hash::FxHashSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lexeme {
    pub span: Span,
    pub kind: LexemeKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LexemeKind {
    Token(Pattern),
    /// A whitespace character that starts no token. It only separates.
    Space,
    /// Any other character that starts no token.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScanStep {
    /// The search for a token begins here, in the start state.
    Begin { offset: usize },
    /// One character of the token that began at `start`. `longest` is the best match so far.
    Read { start: usize, step: Step, longest: Option<Lexeme> },
    /// The search got as far as `read_to`. If that is past the lexeme's end, the scanner backs up.
    Emit { lexeme: Lexeme, read_to: usize },
}

/// What it costs to remember a failure, beside reading a character.
const FAILURE_WORK: u64 = 12;

/// The lexemes spell the whole text, and none is empty. Backing up stays linear, because a state
/// that once led nowhere from some place is not followed from there again (Reps, "Maximal-munch
/// tokenization in linear time", 1998).
pub fn scan(dfa: &Dfa, text: &str, log: &mut Log<ScanStep>) -> Result<Vec<Lexeme>, TooLarge> {
    let (mut lexemes, mut budget) = (Vec::new(), budget());
    let (mut failures, mut since_final) = (FxHashSet::default(), Vec::new());
    let mut start = 0;
    while let Some(first) = text[start..].chars().next() {
        log.push(0, || ScanStep::Begin { offset: start });
        let (mut longest, mut read_to) = (None, start);
        for step in dfa.run(&text[start..]) {
            budget.spend(1)?;
            let step = Step { offset: start + step.offset, ..step };
            if let Some(pattern) = step.to.and_then(|state| dfa.accepts(state)) {
                longest = Some(Lexeme {
                    span: Span::from(start..step.end()),
                    kind: LexemeKind::Token(pattern),
                });
                since_final.clear();
            }
            log.push(0, || ScanStep::Read { start, step, longest });
            let Some(state) = step.to else { break };
            read_to = step.end();
            // The steps that are shown take no short cut.
            if log.is_cut && failures.contains(&(state, read_to as u32)) {
                break;
            }
            if dfa.accepts(state).is_none() {
                since_final.push((state, read_to as u32));
            }
        }
        budget.spend(FAILURE_WORK * since_final.len() as u64)?;
        failures.extend(since_final.drain(..));

        let kind = if first.is_whitespace() { LexemeKind::Space } else { LexemeKind::Unknown };
        let lexeme =
            longest.unwrap_or(Lexeme { span: Span::from(start..start + first.len_utf8()), kind });
        log.push(0, || ScanStep::Emit { lexeme, read_to });
        lexemes.push(lexeme);
        start = lexeme.span.end as usize;
    }
    Ok(lexemes)
}

/// A scanner's rule that yields no token, whatever the text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IdleRule {
    pub rule: Pattern,
    /// The earlier rules that take its strings. With none, it matches nothing, or only ε.
    pub beaten_by: Vec<Pattern>,
    /// A shortest string that it loses.
    pub example: Option<String>,
}

/// The rules that can never win. `nfa` is from [`crate::thompson_of_tokens`], whose start no
/// string leads back to.
pub fn idle_rules(nfa: &NamedNfa, subsets: &Subsets) -> Vec<IdleRule> {
    let dfa = &subsets.dfa.dfa;
    let winners = || dfa.states().skip(1).filter_map(|state| Some((state, dfa.accepts(state)?)));
    let winning: FxHashSet<Pattern> = winners().map(|(_, winner)| winner).collect();
    let finals = nfa.nfa().state_ids().filter_map(|state| Some((state, nfa.accepts(state)?)));
    let explained = |(own_final, rule): (State, Pattern)| {
        let losses: Vec<_> =
            winners().filter(|&(state, _)| subsets.holds(state, own_final)).collect();
        let mut beaten_by: Vec<Pattern> = losses.iter().map(|&(_, winner)| winner).collect();
        beaten_by.sort_unstable();
        beaten_by.dedup();
        IdleRule {
            rule,
            beaten_by,
            example: losses.first().map(|&(state, _)| dfa.string_to(state)),
        }
    };
    finals
        .filter(|(_, rule)| !winning.contains(rule))
        .take(base::limits::WARNINGS)
        .map(explained)
        .collect()
}
