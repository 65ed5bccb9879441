//! The shift-reduce parser (Dragon book, algorithm 4.44). It keeps only states: the caller keeps a
//! value for each, and is told of each reduction.

use super::{Action, LrTable, State, Winner};
use crate::Lookahead;
use base::Budget;
use cfg::RuleId;

/// Why the parser takes no more input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Accepted,
    /// The cell is empty.
    Error,
    /// It would reduce for ever without reading.
    Loop,
    OverBudget,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    state: State,
    /// How many reductions have uncovered this entry during the run numbered `run`.
    uncovered: u32,
    run: u32,
}

#[derive(Clone, Debug)]
pub struct Driver<'a> {
    table: &'a LrTable,
    below: Vec<Entry>,
    top: Entry,
    /// A run is the reductions since the last shift or choice.
    run: u32,
    run_height: usize,
}

impl<'a> Driver<'a> {
    pub fn new(table: &'a LrTable) -> Driver<'a> {
        let top = Entry { state: State::START, uncovered: 0, run: 0 };
        Driver { table, below: Vec::new(), top, run: 0, run_height: 0 }
    }

    pub fn state(&self) -> State {
        self.top.state
    }

    /// Reduces until `lookahead` is shifted, and settles conflicts as Bison does. At the end of the
    /// input, feed the end marker until it halts.
    #[inline]
    pub fn feed(
        &mut self,
        lookahead: Lookahead,
        budget: &mut Budget,
        mut on_reduce: impl FnMut(RuleId),
    ) -> Result<(), Halt> {
        loop {
            budget.spend(1).map_err(|_| Halt::OverBudget)?;
            let mut actions = self.table.actions(self.state(), lookahead);
            let action = actions.next().ok_or(Halt::Error)?;
            if self.table.conflict_is_error(self.state(), lookahead) {
                return Err(Halt::Error);
            }
            self.perform(action)?;
            match action {
                Action::Reduce(rule) => on_reduce(rule),
                _ => return Ok(()),
            }
        }
    }

    /// `action` is from the current state's row.
    #[inline]
    pub fn perform(&mut self, action: Action) -> Result<(), Halt> {
        match action {
            Action::Accept => Err(Halt::Accepted),
            Action::Shift(state) => {
                self.push(state);
                self.start_run();
                Ok(())
            }
            Action::Reduce(rule) => self.reduce(rule),
        }
    }

    /// After a choice, what repeats is no longer sure to go on repeating.
    pub(crate) fn start_run(&mut self) {
        self.run = self.run.wrapping_add(1);
        self.run_height = self.below.len();
    }

    #[inline]
    fn push(&mut self, state: State) {
        let entry = Entry { state, uncovered: 0, run: self.run };
        self.below.push(std::mem::replace(&mut self.top, entry));
    }

    #[inline]
    fn reduce(&mut self, rule: RuleId) -> Result<(), Halt> {
        let automaton = &self.table.automaton;
        let (left, length) = automaton.items.shapes[rule.0 as usize];
        if length > 0 {
            let height = self.below.len().checked_sub(length as usize).ok_or(Halt::Error)?;
            self.top = self.below[height];
            self.below.truncate(height);
        }
        let earlier = if self.top.run == self.run { self.top.uncovered } else { 0 };
        self.top = Entry { uncovered: earlier + 1, run: self.run, ..self.top };
        // Either a nonterminal has come twice onto the same stack, or a state lies above itself
        // with no input between. Both will happen again.
        let is_cycle = earlier as usize > automaton.items.initial.count();
        let is_growing = self.below.len() > self.run_height + automaton.kernels.count();
        self.push(automaton.target(self.state(), left).ok_or(Halt::Error)?);
        if is_cycle || is_growing { Err(Halt::Loop) } else { Ok(()) }
    }
}

impl LrTable {
    /// Bison lets `%nonassoc` override a reduce/reduce conflict in its cell.
    #[inline]
    fn conflict_is_error(&self, state: State, lookahead: Lookahead) -> bool {
        self.has_conflicts()
            && self.settled_at(state, lookahead).iter().any(|it| it.winner == Winner::Neither)
    }
}
