//! Where an item can stand in the tree of a sentence, and how short that sentence can be.
//!
//! A *place* is a state of an LR table. A predictive parser has just one, which holds every item.

use crate::sets::uses;
use crate::too_large::budget;
use crate::{Item, LrTable, Sets, State, TooLarge};
use cfg::{Grammar, NonterminalId, RuleId, Symbol, Yields};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub const ROOT: Item = Item { rule: None, dot: 0 };

/// The items of one nonterminal with the dot at the start always come together.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Key {
    Initial(NonterminalId),
    Kernel(Item),
}

pub struct Places<'a> {
    pub grammar: &'a Grammar,
    pub sets: &'a Sets,
    pub yields: Yields,
    pub uses: Vec<Vec<(RuleId, usize)>>,
    table: Option<&'a LrTable>,
    predecessors: Vec<Vec<State>>,
    start: [Symbol; 1],
    /// The length of each rule's shortest string.
    lengths: Vec<Option<u32>>,
    outside: FxHashMap<(State, Key), u32>,
}

impl<'a> Places<'a> {
    pub fn new(
        grammar: &'a Grammar,
        sets: &'a Sets,
        table: Option<&'a LrTable>,
    ) -> Result<Places<'a>, TooLarge> {
        let yields = Yields::of(grammar);
        let mut places = Places {
            grammar,
            sets,
            lengths: grammar.rules().iter().map(|rule| yields.length(&rule.right)).collect(),
            yields,
            uses: uses(grammar),
            table,
            predecessors: table.map_or(vec![vec![State::START]], LrTable::predecessors),
            start: [Symbol::Nonterminal(grammar.start())],
            outside: FxHashMap::default(),
        };
        places.outside = places.measure()?;
        Ok(places)
    }

    /// Dijkstra's algorithm, from the root down and along each rule.
    fn measure(&self) -> Result<FxHashMap<(State, Key), u32>, TooLarge> {
        const VISITED_ITEM: u64 = 60;
        let (mut budget, mut outside) = (budget(), FxHashMap::default());
        let mut queue = BinaryHeap::from([Reverse((0u32, State::START, Key::Kernel(ROOT)))]);
        outside.insert((State::START, Key::Kernel(ROOT)), 0);
        while let Some(Reverse((length, place, key))) = queue.pop() {
            if outside[&(place, key)] < length {
                continue;
            }
            let items = match key {
                Key::Kernel(item) => vec![item],
                Key::Initial(left) => self
                    .grammar
                    .rules_of(left)
                    .iter()
                    .map(|&it| Item { rule: Some(it), dot: 0 })
                    .collect(),
            };
            budget.spend(items.len() as u64 * VISITED_ITEM)?;
            for item in items {
                let Some(&next) = self.right(item.rule).get(item.dot as usize) else { continue };
                let Some(beside) = self.beside(item) else { continue };
                let target = self.table.map_or(Some(place), |table| table.target(place, next));
                let along =
                    target.map(|it| (length, it, Key::Kernel(Item { dot: item.dot + 1, ..item })));
                let down = next
                    .nonterminal()
                    .map(|it| (length.saturating_add(beside), place, Key::Initial(it)));
                for (length, place, key) in along.into_iter().chain(down) {
                    if outside.get(&(place, key)).is_none_or(|&known| length < known) {
                        outside.insert((place, key), length);
                        queue.push(Reverse((length, place, key)));
                    }
                }
            }
        }
        Ok(outside)
    }

    pub const fn is_predictive(&self) -> bool {
        self.table.is_none()
    }

    /// The augmenting rule is taken without an end marker.
    pub fn right(&self, rule: Option<RuleId>) -> &[Symbol] {
        rule.map_or(&self.start, |rule| &self.grammar[rule].right)
    }

    pub fn length(&self, rule: Option<RuleId>) -> Option<u32> {
        rule.map_or_else(|| self.yields.length(&self.start), |rule| self.lengths[rule.0 as usize])
    }

    /// The fewest terminals of an item's rule, without the symbol after the dot.
    pub fn beside(&self, item: Item) -> Option<u32> {
        let next = &self.right(item.rule)[item.dot as usize..][..1];
        Some(self.length(item.rule)?.saturating_sub(self.yields.length(next)?))
    }

    /// The fewest terminals outside the item's rule, in a sentence that has the item at `place`.
    pub fn outside(&self, place: State, item: Item) -> Option<u32> {
        self.length(item.rule)?;
        let key = match item {
            Item { rule: Some(rule), dot: 0 } => Key::Initial(self.grammar[rule].left),
            _ => Key::Kernel(item),
        };
        self.outside.get(&(place, key)).copied()
    }

    pub fn predecessors(&self, place: State) -> &[State] {
        &self.predecessors[place.0 as usize]
    }

    /// The items, at any place, whose dot is before `child`.
    pub fn parents(&self, child: NonterminalId) -> impl Iterator<Item = Item> {
        let uses = self.uses[child.0 as usize].iter();
        let items = uses.map(|&(rule, at)| Item { rule: Some(rule), dot: at as u32 });
        items.chain((child == self.grammar.start()).then_some(ROOT))
    }
}
