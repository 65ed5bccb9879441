//! The usual cure for a conflict of this shape.

use super::places::Places;
use super::{Cause, Conflict, Continuation};
use crate::{Cell, Corner, Item, Move};
use cfg::{RuleId, Symbol};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remedy {
    RemoveUseless,
    RemoveLeftRecursion(Vec<Corner>),
    LeftFactor,
    /// The rules start with different symbols, which can start alike.
    SubstituteAndFactor,
    /// A rule can vanish, and the lookahead may follow it.
    SeparateFollow,
    /// An optional ending can belong to an inner or an outer construct.
    DanglingEnd,
    DeclarePrecedence,
    StrongerMethod,
    /// Rewrite the grammar so that the sentence has one tree.
    Disambiguate,
    /// Rewrite the grammar so that the parser can read on before it chooses.
    Postpone,
}

pub fn choose(
    places: &Places,
    conflict: &Conflict,
    cause: Cause,
    shown: &[Continuation],
) -> Remedy {
    let (grammar, sets) = (places.grammar, places.sets);
    let firsts = conflict.options.iter().map(|(_, items)| items[0]);
    let items: Vec<Item> = match shown {
        [first, second] => vec![first.item, second.item],
        _ => firsts.clone().take(2).collect(),
    };
    let [first, second] =
        [items.first(), items.last()].map(|it| it.map_or(&[][..], |it| places.right(it.rule)));
    let is_ambiguous = cause == Cause::Ambiguous;
    match conflict.cell {
        _ if cause == Cause::UselessRules => Remedy::RemoveUseless,
        Cell::Ll(left, lookahead) => {
            let rules: Vec<RuleId> = firsts.filter_map(|item| item.rule).collect();
            let leads =
                |right| sets.leading(right).iter().any(|&it| sets.can_start_with(it, lookahead));
            let is_optional_end = |(empty, other): (&[Symbol], &[Symbol])| {
                empty.is_empty() && other.len() > 1 && !other.contains(&Symbol::Nonterminal(left))
            };
            match sets.left_cycle_by(grammar, left, &rules) {
                Some(cycle) => Remedy::RemoveLeftRecursion(cycle),
                None if !first.is_empty() && first.first() == second.first() => Remedy::LeftFactor,
                None if is_ambiguous
                    && [(first, second), (second, first)].into_iter().any(is_optional_end) =>
                {
                    Remedy::DanglingEnd
                }
                None if is_ambiguous => Remedy::Disambiguate,
                None if leads(first) && leads(second) => Remedy::SubstituteAndFactor,
                None => Remedy::SeparateFollow,
            }
        }
        Cell::Lr(..) if matches!(cause, Cause::CuredBy(_)) => Remedy::StrongerMethod,
        Cell::Lr(..) if !is_ambiguous => Remedy::Postpone,
        Cell::Lr(..) => {
            let shifts = shown
                .first()
                .is_some_and(|it| matches!(conflict.options[it.option].0, Move::Shift(_)));
            let has_terminal = second.iter().any(|symbol| symbol.nonterminal().is_none());
            let ends_open = second.last().is_some_and(|symbol| symbol.nonterminal().is_some());
            match items[0].dot as usize {
                _ if !shifts || !has_terminal || !ends_open => Remedy::Disambiguate,
                dot if dot == second.len() && first.starts_with(second) => Remedy::DanglingEnd,
                1 => Remedy::DeclarePrecedence,
                _ => Remedy::Disambiguate,
            }
        }
    }
}
