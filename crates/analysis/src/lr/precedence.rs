//! Shift/reduce conflicts that `%left`, `%right` and `%nonassoc` settle, as in Bison.

use super::{Action, LrTable, State};
use crate::{Lookahead, bits};
use cfg::{Associativity, Grammar, Precedence, RuleId};
use std::cmp::Ordering;

/// In one cell, precedence chose between shifting and reducing by `rule`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settled {
    pub state: State,
    pub lookahead: Lookahead,
    pub rule: RuleId,
    pub winner: Winner,
    /// The two have one level, so associativity decided.
    pub is_tie: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Winner {
    Shift,
    Reduce,
    /// The operator does not associate, so the cell is an error.
    Neither,
}

fn winner(rule: Precedence, terminal: Precedence) -> Option<Winner> {
    Some(match (rule.level.cmp(&terminal.level), terminal.associativity) {
        (Ordering::Less, _) | (Ordering::Equal, Associativity::Right) => Winner::Shift,
        (Ordering::Greater, _) | (Ordering::Equal, Associativity::Left) => Winner::Reduce,
        (Ordering::Equal, Associativity::None) => Winner::Neither,
        (Ordering::Equal, Associativity::Unstated) => return None,
    })
}

impl LrTable {
    /// Takes the losers out of one row. A shift that has lost does not meet the later rules.
    pub(super) fn settle(&mut self, grammar: &Grammar, state: State) {
        let first = self.settled.len();
        let rows = self.automaton.reductions.range(state.index());
        for row in rows.clone() {
            let Action::Reduce(rule) = self.reduction(row) else { continue };
            let Some(of_rule) = grammar.precedence_of(rule) else { continue };
            let (shifts, reduces) = (self.shifts.row_mut(state.index()), self.reduces.row_mut(row));
            for lookahead in bits::list(&bits::overlap(shifts.len(), [&*shifts, &*reduces])) {
                let terminal = lookahead.terminal(grammar);
                let Some(of_terminal) = terminal.and_then(|it| grammar[it].precedence) else {
                    continue;
                };
                let Some(winner) = winner(of_rule, of_terminal) else { continue };
                if winner != Winner::Shift {
                    bits::remove(shifts, lookahead);
                }
                if winner != Winner::Reduce {
                    bits::remove(reduces, lookahead);
                }
                let is_tie = of_rule.level == of_terminal.level;
                self.settled.push(Settled { state, lookahead, rule, winner, is_tie });
            }
        }
        self.settled[first..].sort_by_key(|it| it.lookahead);
        // The error of `%nonassoc` also overrides a reduction that had no precedence.
        for index in first..self.settled.len() {
            let Settled { lookahead, winner, .. } = self.settled[index];
            if winner == Winner::Neither && self.actions(state, lookahead).count() == 1 {
                rows.clone().for_each(|row| bits::remove(self.reduces.row_mut(row), lookahead));
            }
        }
    }

    /// All that precedence decided, by state and then lookahead.
    pub fn settled(&self) -> &[Settled] {
        &self.settled
    }

    pub fn settled_at(&self, state: State, lookahead: Lookahead) -> &[Settled] {
        let cell = |it: &Settled| (it.state, it.lookahead);
        let rest =
            &self.settled[self.settled.partition_point(|it| cell(it) < (state, lookahead))..];
        &rest[..rest.partition_point(|it| cell(it) == (state, lookahead))]
    }

    pub fn settled_cell_count(&self) -> usize {
        self.settled.chunk_by(|a, b| (a.state, a.lookahead) == (b.state, b.lookahead)).count()
    }
}
