//! An automaton in the middle of its construction.

use automata::{Automaton, CharSet, ClassNames, Column, On, Pattern, State};
use protocol::DiagramBlock;
use render::graph::shortened;

/// A column counts from 0, and that of ε comes after the others.
pub struct SoFar<'a> {
    /// In order.
    pub states: Vec<State>,
    pub has_move: &'a dyn Fn(State, usize, State) -> bool,
    /// Whether a cell has been worked out, even if it has no move.
    pub is_filled: &'a dyn Fn(State, usize) -> bool,
}

/// It has no final state yet.
pub struct Unfinished<'a> {
    pub whole: &'a dyn Automaton,
    pub so_far: &'a SoFar<'a>,
}

impl Unfinished<'_> {
    /// The diagram keeps the layout of the whole, so that nothing moves as it grows.
    pub fn rub_out_the_rest(&self, block: &mut DiagramBlock) {
        let has_state = |state: u32| self.so_far.states.binary_search(&State(state)).is_ok();
        let states = block.view.states.drain(..).zip(block.states.drain(..));
        (block.view.states, block.states) = states.filter(|it| has_state(it.0.state)).unzip();
        block.view.states.iter_mut().for_each(|state| {
            state.is_accepting = false;
            state.caption.clear();
        });
        let edges = block.view.edges.drain(..).zip(block.edges.drain(..));
        let built = edges.filter_map(|(mut edge, look)| {
            let Some(from) = edge.from else { return has_state(edge.to).then_some((edge, look)) };
            let (from, to) = (State(from), State(edge.to));
            let (built, all) = (self.read(from, to, self), self.read(from, to, self.whole));
            if built != all {
                edge.description = self.class_names().label(&built);
                edge.label = shortened(&edge.description);
            }
            (!built.is_empty() || self.targets(from, On::Epsilon).contains(&to))
                .then_some((edge, look))
        });
        (block.view.edges, block.edges) = built.unzip();
        block.key = None;
    }

    fn read(&self, from: State, to: State, automaton: &dyn Automaton) -> CharSet {
        let leads =
            |(index, _): &(usize, _)| automaton.targets(from, On::Column(*index)).contains(&to);
        self.columns().iter().enumerate().filter(leads).map(|(_, column)| &column.set).collect()
    }
}

impl Automaton for Unfinished<'_> {
    fn state_count(&self) -> usize {
        self.whole.state_count()
    }

    fn start(&self) -> State {
        self.whole.start()
    }

    fn name(&self, state: State) -> String {
        self.whole.name(state)
    }

    fn accepts(&self, _: State) -> Option<Pattern> {
        None
    }

    fn tokens(&self) -> &[String] {
        self.whole.tokens()
    }

    fn columns(&self) -> &[Column] {
        self.whole.columns()
    }

    fn column_of(&self, c: char) -> Option<usize> {
        self.whole.column_of(c)
    }

    fn class_names(&self) -> &ClassNames {
        self.whole.class_names()
    }

    fn is_deterministic(&self) -> bool {
        self.whole.is_deterministic()
    }

    fn has_epsilon(&self) -> bool {
        self.whole.has_epsilon()
    }

    fn follow(&self, state: State, on: On, targets: &mut Vec<State>) {
        let column = match on {
            On::Column(column) => column,
            On::Epsilon => self.columns().len(),
        };
        let all = self.whole.targets(state, on).into_iter();
        let SoFar { states, has_move, .. } = self.so_far;
        // The error state is no part of any construction.
        targets.extend(
            all.filter(|&to| has_move(state, column, to) && states.binary_search(&to).is_ok()),
        );
    }
}
