//! The shortest way to finish a sentence: Dijkstra's algorithm, outwards through the open items.

use super::chart::{Chart, Goal, Item};
use crate::{Symbol, TerminalId};
use base::{Budget, OverBudget};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, hash_map::Entry};

impl Chart<'_> {
    pub fn shortest_completion(
        &self,
        budget: &mut Budget,
    ) -> Result<Option<Vec<TerminalId>>, OverBudget> {
        let plain = &self.tables.plain;
        let rest = match self.position() {
            0 => Some(vec![Symbol::Nonterminal(plain.grammar.start())]),
            _ => self.cheapest_rest(budget)?,
        };
        let Some(rest) = rest else { return Ok(None) };
        let string = plain.yields.string(&plain.grammar, &rest, budget)?;
        Ok(string.map(|string| string.into_iter().filter(|&id| id != plain.end).collect()))
    }

    /// The rests of a line of open rules, from the innermost to the start rule.
    fn cheapest_rest(&self, budget: &mut Budget) -> Result<Option<Vec<Symbol>>, OverBudget> {
        let grammar = &self.tables.plain.grammar;
        let finish = |item: Item, length: u32, inner: Option<Goal>| {
            let length = length.saturating_add(self.tables.slot(item.slot + 1).rest_length);
            Reverse((length, self.goal_of(item), item.slot + 1, inner))
        };
        let mut pending: BinaryHeap<_> =
            self.kernel().iter().map(|&item| finish(item, 0, None)).collect();
        let mut finished = FxHashMap::default();
        while let Some(Reverse((length, goal, slot, inner))) = pending.pop() {
            budget.spend(4)?;
            let Entry::Vacant(entry) = finished.entry(goal) else { continue };
            entry.insert((slot, inner));
            if goal.wanted == grammar.start() {
                let inwards = |(_, inner): &(u32, Option<Goal>)| finished.get(&(*inner)?).copied();
                let line: Vec<_> = std::iter::successors(Some((slot, inner)), inwards).collect();
                let slots = line.iter().rev().map(|&(slot, _)| self.tables.slot(slot));
                let rests = slots.flat_map(|slot| &grammar[slot.rule].right[slot.dot as usize..]);
                return Ok(Some(rests.copied().collect()));
            }
            pending.extend(self.parents(goal).map(|(item, _)| finish(item, length, Some(goal))));
        }
        Ok(None)
    }
}
