//! The graph of an automaton, with parallel edges merged.

use super::{Edge, Graph, Node};
use automata::{Automaton, Elimination, ExprId, Path, State};
use base::limits;

/// The most characters of a label or a caption.
const LABEL_CHARS: usize = 24;
const EXPRESSION_CHARS: usize = 48;

impl Graph {
    /// Node `n` is state `n`. `None` if there are too many states or edges to draw.
    pub fn of(automaton: &dyn Automaton) -> Option<Graph> {
        let is_small = automaton.state_count() <= limits::DIAGRAM_STATES;
        let graph =
            is_small.then(|| Graph::of_part(automaton, &Vec::from_iter(automaton.states())));
        graph.filter(Graph::is_drawable)
    }

    /// Node `n` is `states[n]`, and those must be in order. Of several tokens, each final state
    /// has its own as a caption.
    pub fn of_part(automaton: &dyn Automaton, states: &[State]) -> Graph {
        let mut graph = Graph::default();
        for (from, &state) in states.iter().enumerate() {
            let token = automaton.token_of(state).filter(|_| automaton.tokens().len() > 1);
            let (caption, is_start) = (shortened(token.unwrap_or("")), state == automaton.start());
            graph.nodes.push(Node { name: automaton.name(state), caption, is_start });
            for arrow in automaton.arrows(state) {
                if let Ok(to) = states.binary_search(&arrow.to) {
                    graph.edges.push(Edge { from, to, label: shortened(&arrow.label) });
                }
            }
        }
        graph
    }

    /// What is left after a step of state elimination, with the state of each node.
    pub fn of_elimination(
        elimination: &Elimination,
        step: usize,
        print: impl Fn(ExprId) -> String,
    ) -> Option<(Graph, Vec<State>)> {
        let (states, paths) = elimination.graph_at(step);
        let node = |&state: &State| Node {
            name: elimination.name(state).to_owned(),
            is_start: state == elimination.start,
            ..Node::default()
        };
        let place = |state: State| states.partition_point(|&it| it < state);
        let edge = |path: &Path| Edge {
            from: place(path.from),
            to: place(path.to),
            label: cut(&print(path.label), EXPRESSION_CHARS),
        };
        let edges = paths.iter().take(limits::DIAGRAM_EDGES + 1).map(edge).collect();
        let graph = Graph { nodes: states.iter().map(node).collect(), edges };
        graph.is_drawable().then_some((graph, states))
    }

    fn is_drawable(&self) -> bool {
        self.nodes.len() <= limits::DIAGRAM_STATES && self.edges.len() <= limits::DIAGRAM_EDGES
    }
}

/// `text`, cut to the length of a label.
pub fn shortened(text: &str) -> String {
    cut(text, LABEL_CHARS)
}

/// Cuts at a space where there is one, so that no quotation is left open.
fn cut(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => {
            format!("{} …", text[..end].rsplit_once(' ').map_or(&text[..end], |it| it.0))
        }
        None => text.to_owned(),
    }
}
