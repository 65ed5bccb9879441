//! What `tests/peers/` calls. It is built with the site's settings, and is no part of the site.

use automata::{Log, Minimisation, Subsets, thompson};
use notation::{Answers, Definition, Notation, Outcome};
use render::graph::{self, Edge, Graph, Node};
use wasm_bindgen::prelude::wasm_bindgen;

/// The number of states of an expression's minimal DFA, or nothing if the expression is refused.
#[wasm_bindgen]
pub fn minimal_states(text: &str) -> Option<usize> {
    let reading = notation::read(text, Some(Notation::Expression), &Answers::default());
    let Outcome::Read(Definition::Expressions(expressions)) = reading.outcome else { return None };
    let nfa = thompson(&expressions.regex, expressions.root(), &mut Log::off()).ok()?;
    let subsets = Subsets::of(&nfa, &mut Log::off()).ok()?;
    Some(Minimisation::of(&subsets.dfa).ok()?.minimal.dfa.state_count())
}

/// The number of states placed and edges routed. Each edge has two of `ends` and a word of `labels`.
#[wasm_bindgen]
pub fn lay_out(states: usize, ends: &[usize], labels: &str) -> usize {
    let node = |it: usize| Node { name: it.to_string(), is_start: it == 0, ..Node::default() };
    let edge =
        |(ends, label): (&[usize], &str)| Edge { from: ends[0], to: ends[1], label: label.into() };
    let edges = ends.chunks(2).zip(labels.split(' ')).map(edge).collect();
    let layout = graph::lay_out(&Graph { nodes: (0..states).map(node).collect(), edges });
    layout.nodes.len() + layout.edges.iter().filter(|route| !route.curves.is_empty()).count()
}
