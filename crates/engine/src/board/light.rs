use automata::{Automaton, On, RunStep, State};
use protocol::Look;
use std::collections::BTreeSet;

/// What is lit of one automaton, in its table and its diagram alike.
#[derive(Clone, Debug, Default)]
pub struct Light {
    pub states: BTreeSet<State>,
    /// The states that lead to those.
    pub marked: BTreeSet<State>,
    pub edges: BTreeSet<(State, State)>,
    /// A state and a column. That of ε comes after the others.
    pub cells: BTreeSet<(State, usize)>,
}

fn on(automaton: &dyn Automaton, column: usize) -> On {
    if column < automaton.columns().len() { On::Column(column) } else { On::Epsilon }
}

impl Light {
    pub const DARK: Light = Light {
        states: BTreeSet::new(),
        marked: BTreeSet::new(),
        edges: BTreeSet::new(),
        cells: BTreeSet::new(),
    };

    pub fn of_states(states: impl IntoIterator<Item = State>) -> Light {
        Light { states: states.into_iter().collect(), ..Light::default() }
    }

    pub fn of_run(automaton: &dyn Automaton, step: &RunStep) -> Light {
        let mut light = Light::of_states(step.states().iter().copied());
        light.edges.extend(step.edges(automaton));
        if let RunStep::Read { from, column, .. } = step {
            light.marked.extend(from);
            light
                .cells
                .extend(column.iter().flat_map(|&it| from.iter().map(move |&from| (from, it))));
        }
        light
    }

    /// Lights a cell, and the edges that it stands for.
    pub fn add_cell(&mut self, automaton: &dyn Automaton, from: State, column: usize) {
        self.cells.insert((from, column));
        let targets = automaton.targets(from, on(automaton, column));
        self.edges.extend(targets.into_iter().map(|to| (from, to)));
    }

    /// Lights an edge, and the cells that hold it.
    pub fn add_edge(&mut self, automaton: &dyn Automaton, from: State, to: State) {
        self.edges.insert((from, to));
        let leads = |&column: &usize| automaton.targets(from, on(automaton, column)).contains(&to);
        self.cells.extend((0..=automaton.columns().len()).filter(leads).map(|it| (from, it)));
    }

    pub fn look(&self, state: State) -> Look {
        match (self.states.contains(&state), self.marked.contains(&state)) {
            (true, _) => Look::Lit,
            (false, true) => Look::Marked,
            (false, false) => Look::Plain,
        }
    }

    /// The state to have in sight, and the column too if a cell is lit.
    pub fn centre(&self) -> Option<(State, Option<usize>)> {
        let cell = self.cells.first().map(|&(state, column)| (state, Some(column)));
        cell.or_else(|| Some((*self.states.first().or(self.marked.first())?, None)))
    }
}
