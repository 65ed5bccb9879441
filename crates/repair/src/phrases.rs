//! Tokens and rules in words.

use super::Repair;
use super::edit::{Edit, Piece};
use super::place::Error;
use base::OrderBy;
use base::syntax::{Category, Role, SymbolId};
use base::words::{list, quoted, with_article};

/// This many tokens that all start one rule are named by that rule.
const GROUP_SIZE: usize = 4;

/// Longer lists are cut short.
const MOST_LISTED: usize = 8;

pub fn list_some(mut phrases: Vec<String>) -> String {
    if phrases.len() > MOST_LISTED {
        let others = phrases.drain(MOST_LISTED - 1..).count();
        phrases.push(format!("{others} others"));
    }
    list(&phrases, "or")
}

/// The expected tokens, by index, that start the same rule as the one at `index`, and the innermost rule they share.
fn group(error: &Error, index: usize) -> Option<(SymbolId, Vec<usize>)> {
    let expected = &error.here.expected;
    let rules = &expected[index].rules;
    let members: Vec<usize> = (0..expected.len())
        .filter(|&other| expected[other].rules.first() == rules.first())
        .collect();
    let is_shared = |(depth, rule): &(usize, &SymbolId)| {
        members.iter().all(|&member| expected[member].rules.get(*depth) == Some(rule))
    };
    let (_, &rule) = rules.iter().enumerate().take_while(is_shared).last()?;
    (members.len() >= GROUP_SIZE).then_some((rule, members))
}

pub fn expected_phrases(repair: &Repair<'_>, error: &Error) -> Vec<String> {
    let mut phrases: Vec<(bool, String)> = Vec::new();
    for (index, expected) in error.here.expected.iter().enumerate() {
        let phrase = match group(error, index) {
            Some((rule, _)) => rule_phrase(repair, rule),
            None => token_phrase(repair, expected.symbol, error.next_pieces[index].as_ref()),
        };
        if phrases.iter().all(|(_, earlier)| *earlier != phrase) {
            phrases.push((repair.vocabulary[expected.symbol].role == Role::End, phrase));
        }
    }
    phrases.order_by(|(is_end, phrase)| (*is_end, !phrase.starts_with('`')));
    phrases.into_iter().map(|(_, phrase)| phrase).collect()
}

fn rule_phrase(repair: &Repair<'_>, rule: SymbolId) -> String {
    with_article(&repair.vocabulary[rule].name.replace('_', " "))
}

pub fn token_phrase(repair: &Repair<'_>, token: SymbolId, piece: Option<&Piece>) -> String {
    let symbol = &repair.vocabulary[token];
    match (symbol.spelling.as_deref(), symbol.name.as_str(), piece) {
        _ if symbol.role == Role::End => "the end of the input".to_owned(),
        (Some("\n" | "\r\n"), ..) => "a line break".to_owned(),
        (Some(" "), ..) => "a space".to_owned(),
        (Some(spelling), ..) => quoted(spelling),
        (_, "PEEK" | "PEEK_ALL" | "POP" | "POP_ALL", Some(piece)) => quoted(&piece.text),
        (_, "ANY", _) => "another character".to_owned(),
        (_, range, _) if range.starts_with('\'') => format!("a character in {}", quoted(range)),
        (_, name, _) => with_article(name),
    }
}

/// Tokens in words: `) ;` for fixed ones in a row, "an id" for the others.
pub fn phrase_of(repair: &Repair<'_>, pieces: &[Piece]) -> String {
    let is_fixed = |piece: &Piece| {
        repair.vocabulary[piece.symbol].spelling.is_some() && !piece.text.trim().is_empty()
    };
    let phrase = |run: &[Piece]| match run {
        [only] => token_phrase(repair, only.symbol, Some(only)),
        _ => quoted(
            &run.iter()
                .map(|piece| &*piece.text)
                .collect::<Vec<_>>()
                .join(if repair.skips_spaces { " " } else { "" }),
        ),
    };
    let mut runs = pieces.chunk_by(|left, right| is_fixed(left) && is_fixed(right));
    let mut phrases: Vec<String> = runs.by_ref().take(MOST_LISTED / 2).map(phrase).collect();
    phrases.extend(runs.next().map(|_| "more".to_owned()));
    phrases.join(", then ")
}

/// Spells out the rule that the message named in place of its tokens, if the repair is about it.
pub fn group_starts(repair: &Repair<'_>, error: &Error, edit: &Edit) -> Option<String> {
    let expected = &error.here.expected;
    let inserted = edit
        .insert
        .first()
        .and_then(|piece| expected.iter().position(|expected| expected.symbol == piece.symbol));
    let (rule, members) = group(error, inserted?)?;
    let starts = members.iter().map(|&member| {
        token_phrase(repair, expected[member].symbol, error.next_pieces[member].as_ref())
    });
    let is_operator = |&member: &usize| {
        repair.vocabulary[expected[member].symbol].category() == Some(Category::Operator)
    };
    let verb = if members.iter().all(is_operator) { "is" } else { "starts with" };
    Some(format!("{} {verb} {}", rule_phrase(repair, rule), list_some(starts.collect())))
}
