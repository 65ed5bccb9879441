//! An automaton by names alone, which is what a gesture speaks of.

use crate::automaton::syntax::Reads;
use automata::Nfa;
use std::collections::BTreeSet;

/// From, to, and the label as [`Reads::text`] spells it.
pub type Move = (String, String, String);

#[derive(Clone, Default)]
pub struct Sketch {
    /// For a rewritten text. Two sketches are the same whatever their order.
    order: Vec<String>,
    pub states: BTreeSet<String>,
    pub start: Option<String>,
    pub finals: BTreeSet<String>,
    pub moves: BTreeSet<Move>,
}

impl PartialEq for Sketch {
    fn eq(&self, other: &Sketch) -> bool {
        (&self.states, &self.start, &self.finals, &self.moves)
            == (&other.states, &other.start, &other.finals, &other.moves)
    }
}

impl Sketch {
    pub fn of(nfa: &Nfa) -> Sketch {
        let order: Vec<String> = nfa.states.iter().map(|state| state.name.clone()).collect();
        let finals = nfa.states.iter().filter(|state| state.accepts.is_some());
        let moves = nfa.edges.iter().map(|edge| {
            let label = edge.label.as_ref().map_or(Reads::Epsilon.text(), |label| &label.text);
            (nfa[edge.from].name.clone(), nfa[edge.to].name.clone(), label.to_owned())
        });
        Sketch {
            states: order.iter().cloned().collect(),
            order,
            start: Some(nfa[nfa.start].name.clone()),
            finals: finals.map(|state| state.name.clone()).collect(),
            moves: moves.collect(),
        }
    }

    pub fn order(&self) -> &[String] {
        &self.order
    }

    pub fn has(&self, name: &str) -> bool {
        self.states.contains(name)
    }

    pub fn has_move(&self, from: &str, to: &str, label: &str) -> bool {
        self.moves.contains(&(from.to_owned(), to.to_owned(), label.to_owned()))
    }

    pub fn add_state(&mut self, name: String) {
        self.start.get_or_insert_with(|| name.clone());
        self.states.insert(name.clone());
        self.order.push(name);
    }

    pub fn delete_state(&mut self, name: &str) {
        self.order.retain(|state| state != name);
        self.states.remove(name);
        self.finals.remove(name);
        self.moves.retain(|(from, to, _)| from != name && to != name);
        self.start =
            self.start.take().filter(|start| start != name).or(self.order.first().cloned());
    }

    pub fn rename(&mut self, old: &str, new: &str) {
        let renamed = |name: &String| if name == old { new } else { name }.to_owned();
        *self = Sketch {
            order: self.order.iter().map(renamed).collect(),
            states: self.states.iter().map(renamed).collect(),
            start: self.start.as_ref().map(renamed),
            finals: self.finals.iter().map(renamed).collect(),
            moves: self
                .moves
                .iter()
                .map(|(from, to, label)| (renamed(from), renamed(to), label.clone()))
                .collect(),
        };
    }

    pub fn toggle_final(&mut self, name: &str) {
        if !self.finals.remove(name) {
            self.finals.insert(name.to_owned());
        }
    }

    pub fn add_edge(&mut self, from: &str, to: &str, labels: Vec<String>) {
        self.moves.extend(labels.into_iter().map(|label| (from.to_owned(), to.to_owned(), label)));
    }

    pub fn delete_edge(&mut self, from: &str, to: &str) {
        self.moves.retain(|(source, target, _)| source != from || target != to);
    }
}
