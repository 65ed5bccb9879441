//! ACTION and GOTO. A row is kept as the lookaheads on which it shifts, and those of each reduction.

use super::automaton::{Automaton, Lookaheads};
use super::{Items, LrMethod, Settled, State, lalr};
use crate::bits::{self, BitRows, KEPT_WORD};
use crate::too_large::budget;
use crate::{Lookahead, Sets, TooLarge};
use cfg::{Grammar, NonterminalId, RuleId, Symbol};
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Shift(State),
    Reduce(RuleId),
    Accept,
}

#[derive(Debug)]
pub struct LrTable {
    method: LrMethod,
    pub(super) automaton: Rc<Automaton>,
    /// They have no width in LR(0) and SLR(1).
    pub(super) kernel_lookaheads: BitRows,
    pub(super) shifts: BitRows,
    pub(super) reduces: BitRows,
    pub(super) settled: Vec<Settled>,
    /// The states that have conflicts, and in how many cells.
    conflicted: Vec<(State, usize)>,
}

impl LrTable {
    pub(crate) fn canonical(grammar: &Grammar, items: Rc<Items>) -> Result<LrTable, TooLarge> {
        let (automaton, lookaheads) = Automaton::lr1(items)?;
        LrTable::fill(grammar, LrMethod::Lr1, Rc::new(automaton), lookaheads)
    }

    pub(crate) fn on_lr0_states(
        grammar: &Grammar,
        sets: &Sets,
        method: LrMethod,
        automaton: Rc<Automaton>,
    ) -> Result<LrTable, TooLarge> {
        if method == LrMethod::Lalr1 {
            let lookaheads = lalr::lookaheads(&automaton, sets)?;
            return LrTable::fill(grammar, method, automaton, lookaheads);
        }
        let (complete, width) = (automaton.reductions.all(), automaton.items.width());
        let mut reductions = BitRows::new(complete.len(), width, &mut budget())?;
        let mut everything = vec![0; width];
        Lookahead::all(grammar).for_each(|lookahead| bits::insert(&mut everything, lookahead));
        for (row, &item) in complete.iter().enumerate() {
            let Some(rule) = automaton.items.items[item as usize].rule else { continue };
            reductions.row_mut(row).copy_from_slice(match method {
                LrMethod::Lr0 => &everything,
                _ => sets.follow_bits(grammar[rule].left),
            });
        }
        LrTable::fill(
            grammar,
            method,
            automaton,
            Lookaheads { reductions, ..Lookaheads::default() },
        )
    }

    fn fill(
        grammar: &Grammar,
        method: LrMethod,
        automaton: Rc<Automaton>,
        lookaheads: Lookaheads,
    ) -> Result<LrTable, TooLarge> {
        let (end, mut budget) = (automaton.items.end, budget());
        let mut table = LrTable {
            method,
            shifts: BitRows::new(automaton.states().len(), automaton.items.width(), &mut budget)?,
            automaton: Rc::clone(&automaton),
            kernel_lookaheads: lookaheads.kernels,
            reduces: lookaheads.reductions,
            settled: Vec::new(),
            conflicted: Vec::new(),
        };
        for state in automaton.states() {
            let shifted = automaton.transitions[state.index()].iter().map(|it| Lookahead(it.0));
            for lookahead in shifted.take_while(|&it| it <= end) {
                bits::insert(table.shifts.row_mut(state.index()), lookahead);
            }
            let rows = automaton.reductions.range(state.index());
            if rows.is_empty() {
                continue;
            }
            if table.reduction(rows.start) == Action::Accept {
                bits::insert(table.reduces.row_mut(rows.start), end);
            }
            let settled_before = table.settled.len();
            table.settle(grammar, state);
            budget.spend((table.settled.len() - settled_before) as u64 * 2 * KEPT_WORD)?;
            let conflicts = bits::count(&table.overlap(state));
            table.conflicted.extend((conflicts > 0).then_some((state, conflicts)));
        }
        Ok(table)
    }

    pub fn method(&self) -> LrMethod {
        self.method
    }

    pub fn states(&self) -> impl ExactSizeIterator<Item = State> + Clone + use<> {
        self.automaton.states()
    }

    /// A cell of ACTION, once precedence is applied: any shift, then reductions in the rules' order.
    /// So the first is the one that Bison takes.
    #[inline]
    pub fn actions(&self, state: State, lookahead: Lookahead) -> impl Iterator<Item = Action> {
        let is_shifted = bits::contains(self.shifts.row(state.index()), lookahead);
        let shift = is_shifted.then(|| self.automaton.target(state, lookahead.0)).flatten();
        let rows = self.automaton.reductions.range(state.index());
        let reduced = rows.filter(move |&row| bits::contains(self.reduces.row(row), lookahead));
        shift.map(Action::Shift).into_iter().chain(reduced.map(|row| self.reduction(row)))
    }

    pub fn goto(&self, state: State, nonterminal: NonterminalId) -> Option<State> {
        self.automaton.target(state, self.automaton.items.column(Symbol::Nonterminal(nonterminal)))
    }

    /// The columns of ACTION in which a row has an entry.
    pub fn expected(&self, state: State) -> Vec<Lookahead> {
        let mut set = vec![0; self.shifts.width()];
        self.lookahead_sets(state).for_each(|it| bits::add_all(&mut set, it));
        bits::list(&set)
    }

    /// The cells that hold several actions once precedence is applied, row by row.
    pub fn conflicts(&self) -> impl Iterator<Item = (State, Lookahead)> {
        self.conflicted.iter().flat_map(|&(state, _)| {
            bits::members(self.overlap(state)).map(move |lookahead| (state, lookahead))
        })
    }

    pub fn conflict_count(&self) -> usize {
        self.conflicted.iter().map(|&(_, count)| count).sum()
    }

    pub fn has_conflicts(&self) -> bool {
        !self.conflicted.is_empty()
    }

    #[inline]
    pub(super) fn reduction(&self, row: usize) -> Action {
        let item = self.automaton.items.items[self.automaton.reductions.all()[row] as usize];
        item.rule.map_or(Action::Accept, Action::Reduce)
    }

    fn lookahead_sets(&self, state: State) -> impl Iterator<Item = &[u64]> {
        let rows = self.automaton.reductions.range(state.index());
        rows.map(|row| self.reduces.row(row)).chain([self.shifts.row(state.index())])
    }

    fn overlap(&self, state: State) -> Vec<u64> {
        bits::overlap(self.shifts.width(), self.lookahead_sets(state))
    }
}
