//! The states behind a table, one at a time. Only kernels are kept, so closures are found again.

use super::closure::Closure;
use super::{Item, LrMethod, LrTable, State};
use crate::bits::{self, BitRows};
use crate::{Label, Lookahead};
use cfg::Symbol;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ItemLine {
    pub item: Item,
    pub is_kernel: bool,
    /// Empty in LR(0) and SLR(1).
    pub lookaheads: Vec<Lookahead>,
}

impl LrTable {
    /// The kernel, then the closure's items in the order that they are added.
    pub fn item_set(&self, state: State) -> Vec<ItemLine> {
        let (items, kernels) = (&self.automaton.items, &self.automaton.kernels);
        let (kernel, given) = (&kernels[state.index()], &self.kernel_lookaheads);
        let mut closure = Closure::new(items, given.width(), self.method() == LrMethod::Lr1);
        closure.close(kernel, given, kernels.range(state.index()).start);
        let line = |&(item, row): &(u32, u32)| ItemLine {
            item: items.items[item as usize],
            is_kernel: (row as usize) < kernel.len(),
            lookaheads: bits::list(closure.lookaheads.row(row as usize)),
        };
        closure.entries.iter().map(line).collect()
    }

    /// For each state, how long its [`LrTable::item_set`] is.
    pub fn item_counts(&self) -> Vec<usize> {
        let mut closure = Closure::new(&self.automaton.items, 0, self.method() == LrMethod::Lr1);
        let count = |state: State| {
            closure.close(&self.automaton.kernels[state.index()], &BitRows::default(), 0);
            closure.entries.len()
        };
        self.states().map(count).collect()
    }

    /// A shortest string of symbols that leads from the start to a state.
    pub fn way_to(&self, mut state: State) -> Vec<Label> {
        // States are numbered breadth first, so the first edge to one is the one that found it.
        let mut found_by = vec![None; state.index() + 1];
        for from in self.states().take(state.index()) {
            for (label, to) in self.transitions(from).filter(|edge| edge.1 <= state) {
                found_by[to.index()].get_or_insert((label, from));
            }
        }
        let mut way = Vec::new();
        while let Some((label, from)) = found_by[state.index()] {
            way.push(label);
            state = from;
        }
        way.reverse();
        way
    }

    pub fn kernel(&self, state: State) -> impl Iterator<Item = Item> {
        let kernel = self.automaton.kernels[state.index()].iter();
        kernel.map(|&item| self.automaton.items.items[item as usize])
    }

    /// The edges from a state, also those whose shift lost to precedence.
    pub fn transitions(&self, state: State) -> impl Iterator<Item = (Label, State)> {
        let edges = self.automaton.transitions[state.index()].iter();
        edges.map(|&(column, to)| (self.automaton.items.label(column), to))
    }

    pub(crate) fn target(&self, state: State, symbol: Symbol) -> Option<State> {
        self.automaton.target(state, self.automaton.items.column(symbol))
    }

    /// The symbol on every edge into a state. The start state has none.
    pub fn entered_by(&self, state: State) -> Option<Label> {
        let items = &self.automaton.items;
        let before = self.automaton.kernels[state.index()][0].checked_sub(1)?;
        Some(items.label(items.next[before as usize]))
    }

    /// For each state, those with an edge to it.
    pub fn predecessors(&self) -> Vec<Vec<State>> {
        let mut predecessors = vec![Vec::new(); self.states().len()];
        for from in self.states() {
            self.transitions(from).for_each(|(_, to)| predecessors[to.index()].push(from));
        }
        predecessors
    }

    /// For each state, those of the canonical table that are merged into it: the ones that the
    /// same symbols lead to.
    pub fn merged_from(&self, canonical: &LrTable) -> Vec<Vec<State>> {
        let mut merged = vec![Vec::new(); self.states().len()];
        let mut seen = rustc_hash::FxHashSet::default();
        let mut pending = vec![(State::START, State::START)];
        while let Some((own, split)) = pending.pop() {
            merged[own.index()].push(split);
            for &(column, next) in &canonical.automaton.transitions[split.index()] {
                let pair = self.automaton.target(own, column).map(|own| (own, next));
                pending.extend(pair.filter(|&pair| seen.insert(pair)));
            }
        }
        merged.iter_mut().for_each(|states| states.sort_unstable());
        merged
    }
}
