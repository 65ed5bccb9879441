//! The Earley sets, and how the last one is closed.

use super::Tables;
use super::lookahead::Filter;
use super::predictions::Predictions;
use crate::forest::graph::{Graph, NOTHING, TOKEN};
use crate::{NonterminalId, Symbol};
use base::{Budget, OverBudget, limits};
use rustc_hash::FxHashMap;
use std::ops::Range;

#[derive(Clone, Copy, Debug)]
pub(super) struct Item {
    pub slot: u32,
    pub origin: u32,
    /// The forest's node for what is before the dot.
    pub node: u32,
}

/// A nonterminal that starts at a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Goal {
    pub wanted: NonterminalId,
    pub origin: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Waiting {
    pub item: Item,
    pub wanted: NonterminalId,
    /// Where the chain through this item ends, once that is known.
    pub top: Option<Goal>,
}

/// Where a set's parts start in the chart's lists.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Set {
    pub scanned: u32,
    pub waiting: u32,
    pub nodes: u32,
    pub splits: u32,
    pub predicted: u32,
    /// A node that starts here. It is out of date unless it is in the set being closed.
    pub starting: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Chart<'a> {
    pub tables: &'a Tables,
    /// All but the last are closed.
    pub sets: Vec<Set>,
    /// The items whose next terminal is the token before their set.
    pub scanned: Vec<Item>,
    pub waiting: Vec<Waiting>,
    pub predictions: Predictions,
    pub graph: Graph,
    /// By slot, and then by nonterminal: its first node in the set being closed. Most have just one.
    first_nodes: Vec<u32>,
    other_nodes: FxHashMap<(u32, u32), u32>,
    /// The key of each node of the set being closed. Those past a point are yet to be followed up.
    keys: Vec<u32>,
}

/// A set with more waiting items is sorted by what they want.
const UNSORTED: usize = 8;

impl<'a> Chart<'a> {
    pub fn new(tables: &'a Tables) -> Chart<'a> {
        let mut chart = Chart {
            tables,
            sets: Vec::new(),
            scanned: Vec::new(),
            waiting: Vec::new(),
            predictions: Predictions::new(tables),
            graph: tables.empties.clone(),
            first_nodes: vec![NOTHING; tables.slots.len() + tables.corners.len()],
            other_nodes: FxHashMap::default(),
            keys: Vec::new(),
        };
        chart.open_set(0);
        chart
    }

    pub fn position(&self) -> usize {
        self.sets.len() - 1
    }

    /// The items that scanned the last token.
    pub fn kernel(&self) -> &[Item] {
        &self.scanned[self.sets[self.position()].scanned as usize..]
    }

    fn open_set(&mut self, scanned: usize) {
        self.sets.push(Set {
            scanned: scanned as u32,
            waiting: self.waiting.len() as u32,
            nodes: self.graph.node_count() as u32,
            splits: self.graph.split_count() as u32,
            predicted: Predictions::NONE,
            starting: NOTHING,
        });
    }

    pub fn roll_back(&mut self, position: usize) {
        let Some(after) = self.sets.get(position + 1) else { return };
        self.scanned.truncate(after.scanned as usize);
        self.sets.truncate(position + 1);
        let set = self.sets[position];
        self.waiting.truncate(set.waiting as usize);
        self.graph.truncate(set.nodes, set.splits);
    }

    /// Closes the last set and opens another, even past the budget. With no filter, it scans every
    /// terminal at once, which shows what is expected.
    pub fn advance(
        &mut self,
        filter: Option<&Filter>,
        budget: &mut Budget,
    ) -> Result<(), OverBudget> {
        let scanned = self.scanned.len();
        let closed = self.close(filter, budget);
        for key in self.keys.drain(..) {
            self.first_nodes[key as usize] = NOTHING;
        }
        if !self.other_nodes.is_empty() {
            let used = self.other_nodes.len();
            self.other_nodes.clear();
            self.other_nodes.shrink_to(4 * used + 64);
        }
        self.open_set(scanned);
        closed
    }

    fn close(&mut self, filter: Option<&Filter>, budget: &mut Budget) -> Result<(), OverBudget> {
        let (tables, position) = (self.tables, self.position());
        let set = self.sets[position];
        for at in set.scanned as usize..self.scanned.len() {
            self.step_over(self.scanned[at], TOKEN, filter);
        }
        let mut predicted = Predictions::NONE;
        if position == 0 {
            predicted =
                self.predictions.with(tables, predicted, tables.plain.grammar.start(), budget)?;
        }
        let mut node = set.nodes;
        while let Some(&key) = self.keys.get((node - set.nodes) as usize) {
            budget.spend(1)?;
            let origin = self.graph.origin(node);
            if let Some(slot) = tables.slots.get(key as usize) {
                let item = Item { slot: key, origin, node };
                match slot.next {
                    _ if filter.is_some_and(|filter| !filter.starts[key as usize]) => {}
                    Some(Symbol::Nonterminal(wanted)) => {
                        self.waiting.push(Waiting { item, wanted, top: None });
                        predicted = self.predictions.with(tables, predicted, wanted, budget)?;
                    }
                    _ => self.scanned.push(item),
                }
                if slot.empty_next != NOTHING {
                    self.step_over(item, slot.empty_next, filter);
                }
            } else {
                let wanted = NonterminalId(key - tables.slots.len() as u32);
                self.complete(Goal { wanted, origin }, node, filter, budget)?;
            }
            node += 1;
        }
        self.sets[position].predicted = predicted;
        let waiting = &mut self.waiting[set.waiting as usize..];
        if waiting.len() > UNSORTED {
            waiting.sort_unstable_by_key(|waiting| waiting.wanted);
        }
        let openings = match filter {
            Some(filter) => {
                let code = tables.plain.code(Symbol::Terminal(filter.terminal));
                &tables.openings[code..=code]
            }
            None => &tables.openings[tables.corners.len()..],
        };
        let predicted = self.predictions.get(predicted);
        for openings in openings {
            budget.spend(1 + openings.len() as u64 / 4)?;
            for opening in openings.iter().filter(|opening| predicted[opening.left.0 as usize]) {
                self.scanned.push(Item {
                    slot: opening.slot,
                    origin: position as u32,
                    node: opening.node,
                });
            }
        }
        self.check_size()
    }

    pub fn check_size(&self) -> Result<(), OverBudget> {
        let held = self.graph.split_count().max(self.scanned.len() + 2 * self.waiting.len());
        if held > limits::FOREST_SPLITS { Err(OverBudget) } else { Ok(()) }
    }

    fn complete(
        &mut self,
        goal: Goal,
        node: u32,
        filter: Option<&Filter>,
        budget: &mut Budget,
    ) -> Result<(), OverBudget> {
        let tables = self.tables;
        if tables.is_chained[goal.wanted.0 as usize]
            && let Some(top) = self.top_of_chain(goal, budget)?
        {
            if filter.is_none_or(|filter| filter.follows[top.wanted.0 as usize]) {
                let top = self.node(tables.slots.len() as u32 + top.wanted.0, top.origin);
                self.graph.add_shortcut(top, node);
            }
            return Ok(());
        }
        let (waiting, openings) = (self.candidates(goal), &tables.openings[goal.wanted.0 as usize]);
        budget.spend((waiting.len() + openings.len()) as u64)?;
        for at in waiting {
            if self.waiting[at].wanted == goal.wanted {
                self.step_over(self.waiting[at].item, node, filter);
            }
        }
        let predicted = self.sets[goal.origin as usize].predicted;
        for opening in openings {
            if self.predictions.get(predicted)[opening.left.0 as usize] {
                let item = Item { slot: opening.slot, origin: goal.origin, node: opening.node };
                self.step_over(item, node, filter);
            }
        }
        Ok(())
    }

    /// A stretch of `waiting` that has all the items that wait for `goal`.
    fn candidates(&self, goal: Goal) -> Range<usize> {
        let start = self.sets[goal.origin as usize].waiting as usize;
        let end = self.sets[goal.origin as usize + 1].waiting as usize;
        if end - start <= UNSORTED {
            return start..end;
        }
        let items = &self.waiting[start..end];
        start + items.partition_point(|item| item.wanted < goal.wanted)
            ..start + items.partition_point(|item| item.wanted <= goal.wanted)
    }

    /// The items that wait for `goal`, each with its place in `waiting` unless it is only predicted.
    pub fn parents(&self, goal: Goal) -> impl Iterator<Item = (Item, Option<usize>)> {
        let stored =
            self.candidates(goal).filter(move |&at| self.waiting[at].wanted == goal.wanted);
        let predicted = self.predictions.get(self.sets[goal.origin as usize].predicted);
        let openings = self.tables.openings[goal.wanted.0 as usize].iter();
        let openings = openings.filter(|opening| predicted[opening.left.0 as usize]);
        let item = move |slot, node| (Item { slot, origin: goal.origin, node }, None);
        (stored.map(|at| (self.waiting[at].item, Some(at))))
            .chain(openings.map(move |opening| item(opening.slot, opening.node)))
    }

    /// Moves the dot of `item` over `child`, unless the next token rules the result out.
    #[inline(always)]
    fn step_over(&mut self, item: Item, child: u32, filter: Option<&Filter>) {
        let moved = item.slot + 1;
        let slot = self.tables.slot(moved);
        let is_useful = |filter: &Filter| {
            slot.rest_length == 0 && filter.follows[slot.left.0 as usize]
                || filter.starts[moved as usize]
        };
        if filter.is_none_or(is_useful) {
            let complete = self.tables.slots.len() as u32 + slot.left.0;
            let node = self.node(if slot.next.is_some() { moved } else { complete }, item.origin);
            self.graph.add_split(node, moved, item.node, child);
        }
    }

    /// Finds or adds a node of the set being closed.
    #[inline]
    fn node(&mut self, key: u32, origin: u32) -> u32 {
        let node = match &mut self.first_nodes[key as usize] {
            first @ &mut NOTHING => first,
            &mut first if self.graph.origin(first) == origin => return first,
            // An ambiguous text has many nodes for one key, and most are alone at their origin.
            _ => {
                let first_of_set = (self.graph.node_count() - self.keys.len()) as u32;
                let starting = &mut self.sets[origin as usize].starting;
                let held = self.keys.get(starting.wrapping_sub(first_of_set) as usize);
                match held.filter(|_| self.graph.origin(*starting) == origin) {
                    Some(&held) if held == key => return *starting,
                    Some(_) => self.other_nodes.entry((key, origin)).or_insert(NOTHING),
                    None => {
                        *starting = NOTHING;
                        starting
                    }
                }
            }
        };
        if *node == NOTHING {
            *node = self.graph.add_node(origin);
            self.keys.push(key);
        }
        *node
    }
}
