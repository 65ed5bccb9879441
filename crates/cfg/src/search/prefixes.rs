//! A deterministic automaton for the prefixes of a language. It is infinite, and built on demand.
//!
//! A state is a set of Earley items, but where an Earley item has its origin, one of these has its
//! *sequel*: what happens once its rule is finished. Equal rests, sequels and sets are stored once, so
//! prefixes with the same future mostly meet in one state. Two parses of a prefix that meet in one
//! item show that the grammar is ambiguous.

use super::corners::Corners;
use crate::earley::Tables;
use crate::{Symbol, TerminalId};
use base::{Budget, OverBudget, limits};
use fixedbitset::FixedBitSet;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Item {
    /// The first slot that has these symbols after its dot.
    pub rest: u32,
    sequel: u32,
}

/// The sequel of the start rule.
const DONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct State {
    set: u32,
    /// Of the items that the last terminal reached in two ways, the one that is nearest to an end.
    pub twofold: Option<Item>,
}

impl State {
    /// Equal for all ways to reach its set.
    pub fn without_history(self) -> State {
        State { twofold: None, ..self }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub terminal: TerminalId,
    /// The fewest terminals that make a sentence after this one.
    pub distance: u32,
}

/// What happens when a symbol is finished, given the items that can start with it.
struct Sequel {
    /// With the end marker.
    distance: u32,
    /// The items that then move on, and whether each skipped a symbol with two trees of ε.
    moved: Option<Rc<[(Item, bool)]>>,
    state: Option<State>,
}

/// The edges of a set in the terminals' order, and the states at the ends of those that were taken.
struct Exits {
    edges: Rc<[Edge]>,
    targets: Vec<Option<State>>,
}

/// `OverBudget` here means that the automaton is full.
pub(super) struct Prefixes {
    tables: Rc<Tables>,
    rests: Vec<u32>,
    twofold_empties: FixedBitSet,
    corners: Vec<Option<Corners>>,
    sets: IndexMap<Rc<[Item]>, Option<Exits>, FxBuildHasher>,
    sequels: IndexMap<(Symbol, u32), Sequel, FxBuildHasher>,
    room: Budget,
    /// Since it was last taken.
    pub work: u64,
}

/// The memory of a set or a sequel, in items.
const ENTRY_ITEMS: usize = 8;

impl Prefixes {
    pub fn new(tables: Rc<Tables>) -> Prefixes {
        let mut known = FxHashMap::default();
        let mut rests = vec![0; tables.slots.len()];
        for (at, slot) in tables.slots.iter().enumerate().rev() {
            let key = slot.next.map(|next| (next, rests[at + 1]));
            rests[at] = *known.entry(key).or_insert(at as u32);
        }
        Prefixes {
            rests,
            twofold_empties: tables.empties.with_several_trees(),
            corners: (0..tables.plain.symbol_count()).map(|_| None).collect(),
            sets: IndexMap::default(),
            sequels: IndexMap::default(),
            room: Budget::new(limits::SEARCH_ITEMS),
            work: 0,
            tables,
        }
    }

    pub fn start(&mut self) -> Result<State, OverBudget> {
        let start = self.tables.plain.grammar.start();
        let first = self.tables.slots.iter().position(|slot| slot.left == start);
        self.close(first.map(|at| (Item { rest: self.rests[at], sequel: DONE }, false)).as_slice())
    }

    /// The state of the parses that go through `item`.
    pub fn state_of(&mut self, item: Item) -> Result<State, OverBudget> {
        self.close(&[(item, false)])
    }

    /// The fewest terminals that make a sentence from `item`.
    pub fn distance(&self, item: Item) -> u32 {
        self.length_from(item.rest, item.sequel).saturating_sub(1)
    }

    pub fn accepts(&self, state: State) -> bool {
        let end = Some(Symbol::Terminal(self.tables.plain.end));
        self.items(state.set).iter().any(|item| self.tables.slot(item.rest).next == end)
    }

    pub fn edges(&mut self, state: State) -> Result<Rc<[Edge]>, OverBudget> {
        self.work += 4;
        if let Some(exits) = &self.sets[state.set as usize] {
            return Ok(exits.edges.clone());
        }
        let mut edges = Vec::new();
        for &item in self.items(state.set).iter() {
            let after = self.length_from(item.rest + 1, item.sequel);
            for (symbol, length) in self.corners_of(item).into_iter().flatten() {
                let terminal = symbol.terminal().filter(|&id| id != self.tables.plain.end);
                edges.extend(terminal.map(|terminal| Edge {
                    terminal,
                    distance: after.saturating_add(*length) - 1,
                }));
            }
        }
        self.work += 2 * edges.len() as u64;
        edges.sort_unstable_by_key(|edge| (edge.terminal, edge.distance));
        edges.dedup_by_key(|edge| edge.terminal);
        self.hold(3 * edges.len())?;
        let edges: Rc<[Edge]> = edges.into();
        self.sets[state.set as usize] =
            Some(Exits { edges: edges.clone(), targets: vec![None; edges.len()] });
        Ok(edges)
    }

    /// Where the edge at `index` leads.
    pub fn follow(&mut self, state: State, index: usize) -> Result<State, OverBudget> {
        self.work += 1;
        let set = state.set as usize;
        if let Some(known) = self.sets[set].as_ref().and_then(|exits| exits.targets[index]) {
            return Ok(known);
        }
        let terminal = self.edges(state)?[index].terminal;
        let sequel = self.sequel(Symbol::Terminal(terminal), state.set)?;
        let target = match self.sequels[sequel as usize].state {
            Some(known) => known,
            None => self.moved(sequel).and_then(|moved| self.close(&moved))?,
        };
        self.sequels[sequel as usize].state = Some(target);
        if let Some(exits) = &mut self.sets[set] {
            exits.targets[index] = Some(target);
        }
        Ok(target)
    }

    /// The items of `state` once they have read `terminal`, which ends no rule.
    pub fn readers(&mut self, state: State, terminal: TerminalId) -> Result<Vec<Item>, OverBudget> {
        let sequel = self.sequel(Symbol::Terminal(terminal), state.set)?;
        Ok(self.moved(sequel)?.iter().map(|&(item, _)| item).collect())
    }

    /// Holds so many more items, and gives the work done since the last call.
    pub fn take_work(&mut self, items: usize) -> Result<u64, OverBudget> {
        self.hold(items)?;
        Ok(std::mem::take(&mut self.work))
    }

    /// Accounts for the memory of so many items.
    pub fn hold(&mut self, items: usize) -> Result<(), OverBudget> {
        self.work += items as u64;
        self.room.spend(items as u64)
    }

    /// Follows finished rules to their sequels, and skips nullable symbols.
    fn close(&mut self, moved: &[(Item, bool)]) -> Result<State, OverBudget> {
        let (mut pending, mut seen) = (moved.to_vec(), FxHashSet::default());
        let (mut items, mut twofold) = (Vec::new(), None);
        while let Some((item, is_twofold)) = pending.pop() {
            self.work += 2;
            let is_new = seen.insert(item);
            if is_twofold || !is_new {
                twofold = twofold.into_iter().chain([item]).min_by_key(|&item| self.distance(item));
            }
            let slot = *self.tables.slot(item.rest);
            match slot.next {
                _ if !is_new => {}
                None => pending.extend(self.moved(item.sequel)?.iter()),
                Some(next) => {
                    self.learn_corners(next)?;
                    items.push(item);
                    if self.tables.plain.yields.is_nullable(next) {
                        pending.push((
                            self.step(item),
                            self.twofold_empties[slot.empty_next as usize],
                        ));
                    }
                }
            }
        }
        items.sort_unstable();
        Ok(State { set: self.set(&items)?, twofold })
    }

    fn moved(&mut self, sequel: u32) -> Result<Rc<[(Item, bool)]>, OverBudget> {
        let (&(symbol, set), known) = match self.sequels.get_index(sequel as usize) {
            Some((key, sequel)) => (key, &sequel.moved),
            None => return Ok(Rc::default()),
        };
        if let Some(moved) = known {
            return Ok(moved.clone());
        }
        let (tables, items) = (self.tables.clone(), self.items(set));
        let waiting = items.iter().filter(|item| tables.slot(item.rest).next == Some(symbol));
        let mut moved: Vec<_> = waiting.map(|&item| (self.step(item), false)).collect();
        for opening in &tables.openings[tables.plain.code(symbol)] {
            self.work += items.len() as u64;
            let left = Symbol::Nonterminal(opening.left);
            if items.iter().any(|&item| self.length_after(left, item).is_some()) {
                let item = Item { rest: opening.slot, sequel: self.sequel(left, set)? };
                moved.push((self.step(item), self.twofold_empties.contains(opening.node as usize)));
            }
        }
        self.hold(2 + 2 * moved.len())?;
        Ok(self.sequels[sequel as usize].moved.insert(moved.into()).clone())
    }

    fn sequel(&mut self, symbol: Symbol, set: u32) -> Result<u32, OverBudget> {
        let all = self.items(set);
        self.work += all.len() as u64;
        let lengths = all.iter().filter_map(|&item| Some((item, self.length_after(symbol, item)?)));
        let (items, lengths): (Vec<Item>, Vec<u32>) = lengths.unzip();
        // Like a tail call: without this, every element of a right-recursive list is a new state.
        if let [item] = items[..]
            && self.tables.slot(item.rest).next == Some(symbol)
            && self.tables.slot(item.rest + 1).next.is_none()
            && !self.is_left_recursive(symbol, item)
        {
            return Ok(item.sequel);
        }
        let key = (symbol, if items.len() == all.len() { set } else { self.set(&items)? });
        if let Some(known) = self.sequels.get_index_of(&key) {
            return Ok(known as u32);
        }
        self.hold(ENTRY_ITEMS)?;
        let distance = lengths.into_iter().min().unwrap_or(u32::MAX);
        Ok(self.sequels.insert_full(key, Sequel { distance, moved: None, state: None }).0 as u32)
    }

    /// For the `symbol` that `item` waits for.
    fn is_left_recursive(&self, symbol: Symbol, item: Item) -> bool {
        let mut openings = self.tables.openings[self.tables.plain.code(symbol)].iter();
        openings.any(|opening| self.length_after(Symbol::Nonterminal(opening.left), item).is_some())
    }

    fn set(&mut self, items: &[Item]) -> Result<u32, OverBudget> {
        if let Some(known) = self.sets.get_index_of(items) {
            return Ok(known as u32);
        }
        self.hold(ENTRY_ITEMS + items.len())?;
        Ok(self.sets.insert_full(items.into(), None).0 as u32)
    }

    fn items(&self, set: u32) -> Rc<[Item]> {
        self.sets.get_index(set as usize).map(|(items, _)| items.clone()).unwrap_or_default()
    }

    fn step(&self, item: Item) -> Item {
        Item { rest: self.rests[item.rest as usize + 1], ..item }
    }

    fn length_from(&self, slot: u32, sequel: u32) -> u32 {
        let after = self.sequels.get_index(sequel as usize).map_or(0, |(_, it)| it.distance);
        self.tables.slot(slot).rest_length.saturating_add(after)
    }

    /// The fewest terminals to the very end after `symbol`, if `item` can go on with it.
    fn length_after(&self, symbol: Symbol, item: Item) -> Option<u32> {
        let inside = self.corners_of(item)?.get(&symbol)?;
        Some(inside.saturating_add(self.length_from(item.rest + 1, item.sequel)))
    }

    fn corners_of(&self, item: Item) -> Option<&FxHashMap<Symbol, u32>> {
        let next = self.tables.plain.code(self.tables.slot(item.rest).next?);
        Some(&self.corners[next].as_ref()?.lengths)
    }

    fn learn_corners(&mut self, symbol: Symbol) -> Result<(), OverBudget> {
        let code = self.tables.plain.code(symbol);
        if self.corners[code].is_none() {
            let corners = Corners::of(&self.tables.plain, symbol);
            self.work += corners.work;
            self.hold(2 * corners.lengths.len())?;
            self.corners[code] = Some(corners);
        }
        Ok(())
    }
}
