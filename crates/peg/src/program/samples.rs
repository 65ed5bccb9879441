//! A short text for each token, for a repair to insert.

use super::first::Firsts;
use crate::grammar::{Expr, ExprKind, Grammar};
use automata::CharSet;

/// Rules can double in length at each level, so a longer sample is given up.
const LONGEST: usize = 200;

pub struct Samples<'a> {
    firsts: &'a Firsts,
    rules: Vec<Option<String>>,
}

impl<'a> Samples<'a> {
    pub fn new(grammar: &Grammar, firsts: &'a Firsts) -> Samples<'a> {
        let rules = grammar.solve_rules(|rule, known: &[Option<String>]| {
            let found = shortest(&grammar[rule].body, firsts, known);
            known[rule.index()].clone().into_iter().chain(found).min_by_key(String::len)
        });
        Samples { firsts, rules }
    }

    /// Predicates are ignored, so it is a guess: a repair is always checked by parsing.
    pub fn of(&self, expr: &Expr) -> Option<String> {
        shortest(expr, self.firsts, &self.rules)
    }
}

fn shortest(expr: &Expr, firsts: &Firsts, rules: &[Option<String>]) -> Option<String> {
    let of = |inner: &Expr| shortest(inner, firsts, rules);
    let sample = match &expr.kind {
        ExprKind::Text(text) | ExprKind::AnyCase(text) => Some(text.clone()),
        ExprKind::Class { set, .. } => member(set),
        ExprKind::Newline => Some("\n".to_owned()),
        ExprKind::Call(rule) => rules[rule.index()].clone(),
        ExprKind::Sequence(parts) => {
            firsts.class(expr).map_or_else(|| parts.iter().map(of).collect(), |set| member(&set))
        }
        ExprKind::Choice(parts) => {
            // A name that may start with `_` or a letter should still look like a name.
            let is_odd = |sample: &String| !sample.starts_with(char::is_alphanumeric);
            parts.iter().filter_map(of).min_by_key(|sample| (sample.len(), is_odd(sample)))
        }
        ExprKind::Repeat(inner, times) => match times.bounds().0 as usize {
            0 => Some(String::new()),
            rounds => of(inner).map(|round| round.repeat(rounds.min(LONGEST + 1))),
        },
        ExprKind::Push(inner) => of(inner),
        _ => Some(String::new()),
    };
    sample.filter(|sample| sample.len() <= LONGEST)
}

fn member(set: &CharSet) -> Option<String> {
    let preferred = "xXaA10".chars().chain('!'..='~').find(|&c| set.contains(c));
    preferred.or_else(|| set.ranges().next().map(|(first, _)| first)).map(String::from)
}

/// The text of a token that is always spelt the same, such as `"if" ~ !letter`.
pub fn spelling(expr: &Expr) -> Option<String> {
    let mut reading = expr
        .steps()
        .iter()
        .filter(|step| !matches!(step.kind, ExprKind::Ahead(_) | ExprKind::NotAhead(_)));
    match (&reading.next()?.kind, reading.next()) {
        (ExprKind::Text(text) | ExprKind::AnyCase(text), None) => Some(text.clone()),
        (ExprKind::Newline, None) => Some("\n".to_owned()),
        _ => None,
    }
}
