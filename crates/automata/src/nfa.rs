use crate::{CharSet, ClassNames, Pattern, State};
use base::Span;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

/// A set of characters, with what the person wrote for it: `a`, `digit`, `[a-z]`, `other`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Label {
    pub set: CharSet,
    pub text: String,
}

impl Label {
    pub fn new(set: CharSet, text: impl Into<String>) -> Arc<Label> {
        Arc::new(Label { set, text: text.into() })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NfaState {
    pub name: String,
    /// Where the text first names it.
    pub span: Option<Span>,
    /// Set in a final state. Outside a scanner it is `Pattern(0)`.
    pub accepts: Option<Pattern>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edge {
    pub from: State,
    pub to: State,
    /// `None` is ε.
    pub label: Option<Arc<Label>>,
    /// The text that this edge comes from.
    pub span: Option<Span>,
}

/// An automaton as it was typed or constructed, which may happen to be deterministic.
/// The algorithms need it to have at least its start state.
#[derive(Clone, Debug, Default)]
pub struct Nfa {
    pub states: Vec<NfaState>,
    pub edges: Vec<Edge>,
    pub start: State,
    /// Σ, if the text declares it, or has a column for a symbol that no edge reads.
    pub alphabet: Option<CharSet>,
    /// Names for columns. The labels of edges count as names without being listed here.
    pub class_names: ClassNames,
}

impl Nfa {
    /// Adds a state that is not final.
    pub fn add_state(&mut self, name: impl Into<String>, span: Option<Span>) -> State {
        self.states.push(NfaState { name: name.into(), span, accepts: None });
        State(self.states.len() as u32 - 1)
    }

    pub fn add_edge(
        &mut self,
        from: State,
        label: Option<Arc<Label>>,
        to: State,
        span: Option<Span>,
    ) {
        self.edges.push(Edge { from, to, label, span });
    }

    pub fn state_ids(&self) -> impl DoubleEndedIterator<Item = State> + use<> {
        (0..self.states.len() as u32).map(State)
    }
}

impl Index<State> for Nfa {
    type Output = NfaState;

    fn index(&self, state: State) -> &NfaState {
        &self.states[state.index()]
    }
}

impl IndexMut<State> for Nfa {
    fn index_mut(&mut self, state: State) -> &mut NfaState {
        &mut self.states[state.index()]
    }
}
