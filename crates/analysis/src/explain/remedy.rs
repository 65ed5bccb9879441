//! The usual cure for a conflict of this shape.

use super::places::Places;
use super::{Cause, Conflict, Continuation};
use crate::{Cell, Corner, Item, Move};
use cfg::{NonterminalId, RuleId, Symbol};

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

/// As in `S' → ε | else S`.
fn is_optional_end(left: NonterminalId, empty: &[Symbol], other: &[Symbol]) -> bool {
    empty.is_empty() && other.len() > 1 && !other.contains(&Symbol::Nonterminal(left))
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
            match sets.left_cycle_by(grammar, left, &rules) {
                Some(cycle) => Remedy::RemoveLeftRecursion(cycle),
                None if !first.is_empty() && first.first() == second.first() => Remedy::LeftFactor,
                None if is_ambiguous
                    && (is_optional_end(left, first, second)
                        || is_optional_end(left, second, first)) =>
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
            let [ending, reduced] =
                [items.first(), items.last()].map(|it| Some(grammar[it?.rule?].left));
            // The ending is a nonterminal of its own, which is empty or is left off.
            let is_own_ending = |ending: NonterminalId| {
                let whole = (&Symbol::Nonterminal(ending), second);
                let extends = |&id: &RuleId| grammar[id].right.split_last() == Some(whole);
                (reduced == Some(ending) && is_optional_end(ending, second, first))
                    || (has_terminal
                        && ends_open
                        && reduced.is_some_and(|it| grammar.rules_of(it).iter().any(extends)))
            };
            match items[0].dot as usize {
                0 if shifts && ending.is_some_and(is_own_ending) => Remedy::DanglingEnd,
                _ if !shifts || !has_terminal || !ends_open => Remedy::Disambiguate,
                dot if dot == second.len() && first.starts_with(second) => Remedy::DanglingEnd,
                1 => Remedy::DeclarePrecedence,
                _ => Remedy::Disambiguate,
            }
        }
    }
}
