//! As much of an automaton's diagram as can be read in the room there is.

use crate::drawing;
use automata::{NamedDfa, State};
use base::OrderBy;
use protocol::DiagramView;
use render::graph::{self, Edge, Graph, Node, shortened};

/// The most that is drawn whole, however much room there is.
const WHOLE_STATES: usize = 100;
const WHOLE_EDGES: usize = 250;
/// The most and the fewest states of a diagram that is drawn in part.
const PART_STATES: std::ops::RangeInclusive<usize> = 2..=10;
/// How far a diagram may shrink to fit, in percent.
const SMALLEST_SCALE: i32 = 68;

#[derive(Default)]
pub struct Diagrams {
    /// Once it has been tried. Inside is `None` if it is too large.
    whole: Option<Option<DiagramView>>,
    /// The last part that was drawn, and the states and the room that it was drawn for.
    part: (DiagramView, Vec<State>, (i32, i32)),
}

impl Diagrams {
    /// The whole diagram if it fits; else the first of `visited` and of the states that they lead to.
    pub fn fitting(
        &mut self,
        automaton: &NamedDfa,
        with_captions: bool,
        visited: Vec<State>,
        room: (i32, i32),
    ) -> DiagramView {
        let fits = |diagram: &DiagramView| {
            diagram.width * SMALLEST_SCALE <= room.0.saturating_mul(100)
                && diagram.height * SMALLEST_SCALE <= room.1.saturating_mul(100)
        };
        let dfa = &automaton.dfa;
        let whole = self.whole.get_or_insert_with(|| {
            let is_small = dfa.state_count() <= WHOLE_STATES
                && dfa.states().map(|state| dfa.edges(state).len()).sum::<usize>() <= WHOLE_EDGES;
            is_small.then(|| draw(automaton, dfa.states().collect(), with_captions))
        });
        if let Some(whole) = whole.as_ref().filter(|whole| fits(whole)) {
            return whole.clone();
        }

        let states = with_successors(automaton, visited);
        if (&states, room) != (&self.part.1, self.part.2) {
            let draw_first =
                |count: usize| draw(automaton, states[..count].to_vec(), with_captions);
            let fewest = states.len().min(*PART_STATES.start());
            let largest = (fewest + 1..=states.len()).rev().map(draw_first).find(fits);
            self.part = (largest.unwrap_or_else(|| draw_first(fewest)), states, room);
        }
        self.part.0.clone()
    }
}

/// The added states are the same at every step, so the diagram keeps still where it can.
fn with_successors(automaton: &NamedDfa, mut states: Vec<State>) -> Vec<State> {
    if states.is_empty() {
        states.push(State::START);
    }
    let mut deepest_first = states.clone();
    deepest_first.order_by(|state| u32::MAX - state.0);
    for next in deepest_first.iter().flat_map(|&state| automaton.dfa.row(state)).flatten() {
        if states.len() < *PART_STATES.end() && !states.contains(next) {
            states.push(*next);
        }
    }
    states.truncate(*PART_STATES.end());
    states
}

fn draw(automaton: &NamedDfa, mut states: Vec<State>, with_captions: bool) -> DiagramView {
    states.order_by(|state| state.0);
    let (mut graph, mut descriptions) = (Graph::default(), Vec::new());
    for (from, &state) in states.iter().enumerate() {
        let caption = shortened(automaton.accepted(state).filter(|_| with_captions).unwrap_or(""));
        graph.nodes.push(Node {
            name: state.to_string(),
            caption,
            is_start: state == State::START,
        });
        for (target, set) in automaton.dfa.edges(state) {
            if let Ok(to) = states.binary_search(&target) {
                let description = automaton.class_names.describe(&set);
                graph.edges.push(Edge { from, to, label: shortened(&description) });
                descriptions.push(description);
            }
        }
    }

    let is_final = |state| automaton.accepted(state).is_some();
    drawing::view(&graph, &graph::lay_out(&graph), &states, &is_final, descriptions)
}
