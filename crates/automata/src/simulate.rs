//! Runs a string on any automaton by keeping the set of states that it may be in (Dragon book,
//! algorithm 3.22). For a DFA the set has one member.

use crate::state_set::{Gathering, members};
use crate::too_large::budget;
use crate::{Automaton, Log, On, State, TooLarge};
use base::{Budget, OverBudget};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The string ends in this final state: of several, the one whose token comes first.
    Accepted(State),
    /// The character at `offset`, in bytes, has no move from any of `states`.
    NoMove { offset: usize, read: char, states: Vec<State> },
    /// The string ends in these states, and none is final.
    NotFinal(Vec<State>),
}

impl Verdict {
    pub const fn is_accepted(&self) -> bool {
        matches!(self, Verdict::Accepted(_))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RunStep {
    /// The ε-closure of the start.
    Start {
        states: Vec<State>,
    },
    /// One character, at `offset` in bytes. `to` is the ε-closure of `moved`, and is empty if
    /// there is no move. `column` is `None` for a character outside Σ.
    Read {
        offset: usize,
        read: char,
        column: Option<usize>,
        from: Vec<State>,
        moved: Vec<State>,
        to: Vec<State>,
    },
    End(Verdict),
}

impl RunStep {
    /// The states that the automaton is in afterwards.
    pub fn states(&self) -> &[State] {
        match self {
            RunStep::Start { states } | RunStep::Read { to: states, .. } => states,
            RunStep::End(Verdict::Accepted(state)) => std::slice::from_ref(state),
            RunStep::End(Verdict::NotFinal(states) | Verdict::NoMove { states, .. }) => states,
        }
    }

    /// The edges that the step follows, ε-edges included, by their ends.
    pub fn edges(&self, automaton: &dyn Automaton) -> Vec<(State, State)> {
        let leaving = |states: &[State], on: On| -> Vec<(State, State)> {
            let ends =
                |&from: &State| automaton.targets(from, on).into_iter().map(move |to| (from, to));
            states.iter().flat_map(ends).collect()
        };
        match self {
            RunStep::Start { states } => leaving(states, On::Epsilon),
            RunStep::Read { column: Some(column), from, to, .. } => {
                [leaving(from, On::Column(*column)), leaving(to, On::Epsilon)].concat()
            }
            _ => Vec::new(),
        }
    }
}

/// The states that ε-moves alone lead to from `state`, in order.
pub fn closure(automaton: &dyn Automaton, state: State) -> Vec<State> {
    let (mut reached, mut closure) = (Gathering::new(automaton.state_count()), Vec::new());
    close(automaton, &mut reached, &mut vec![state], &mut closure, &mut budget()).ok();
    closure
}

/// Empties `pending`, and leaves its ε-closure in `closure`. `reached` is only working space.
fn close(
    automaton: &dyn Automaton,
    reached: &mut Gathering,
    pending: &mut Vec<State>,
    closure: &mut Vec<State>,
    budget: &mut Budget,
) -> Result<(), OverBudget> {
    while let Some(state) = pending.pop() {
        budget.spend(2)?;
        if reached.insert(state) {
            automaton.follow(state, On::Epsilon, pending);
        }
    }
    let mut words = Vec::new();
    reached.drain_into(&mut words);
    closure.clear();
    closure.extend(members(words));
    Ok(())
}

pub fn simulate(
    automaton: &dyn Automaton,
    text: &str,
    log: &mut Log<RunStep>,
) -> Result<Verdict, TooLarge> {
    simulate_within(automaton, text, log, &mut budget())
}

/// The verdict on each of a list of strings. They share one limit on work.
pub fn simulate_each<'a>(
    automaton: &dyn Automaton,
    texts: impl IntoIterator<Item = &'a str>,
) -> Vec<Result<Verdict, TooLarge>> {
    let mut budget = budget();
    texts
        .into_iter()
        .map(|text| simulate_within(automaton, text, &mut Log::off(), &mut budget))
        .collect()
}

fn simulate_within(
    automaton: &dyn Automaton,
    text: &str,
    log: &mut Log<RunStep>,
    budget: &mut Budget,
) -> Result<Verdict, TooLarge> {
    let mut reached = Gathering::new(automaton.state_count());
    let mut close = |pending: &mut Vec<State>, closure: &mut Vec<State>| {
        close(automaton, &mut reached, pending, closure, budget)
    };

    let (mut states, mut next, mut pending) = (Vec::new(), Vec::new(), vec![automaton.start()]);
    close(&mut pending, &mut states)?;
    log.push(states.len(), || RunStep::Start { states: states.clone() });
    let mut stuck_at = None;
    for (offset, read) in text.char_indices() {
        let column = automaton.column_of(read);
        if let Some(column) = column {
            states
                .iter()
                .for_each(|&state| automaton.follow(state, On::Column(column), &mut pending));
        }
        let mut moved = if log.is_cut { Vec::new() } else { pending.clone() };
        close(&mut pending, &mut next)?;
        log.push(states.len() + next.len(), || {
            moved.sort_unstable();
            moved.dedup();
            RunStep::Read { offset, read, column, from: states.clone(), moved, to: next.clone() }
        });
        if next.is_empty() {
            stuck_at = Some((offset, read));
            break;
        }
        std::mem::swap(&mut states, &mut next);
    }

    let winner = states.iter().filter_map(|&state| Some((automaton.accepts(state)?, state))).min();
    let verdict = match (stuck_at, winner) {
        (Some((offset, read)), _) => Verdict::NoMove { offset, read, states },
        (None, Some((_, state))) => Verdict::Accepted(state),
        (None, None) => Verdict::NotFinal(states),
    };
    log.push(0, || RunStep::End(verdict.clone()));
    Ok(verdict)
}
