//! The subset construction, a cell at a time.

use super::lights::Lights;
use super::pairs::Pairing;
use super::scene::Scene;
use super::study::{Dfas, Study};
use crate::board::automaton::{Exhibit, SoFar};
use crate::board::{Desk, Light, Progress};
use automata::wording::{self, set_of};
use automata::{Automaton, On, State, SubsetStep};
use base::words::counted;
use protocol::{Board, Topic};

const HELP: &str = "Each state of the DFA is the set of states that the NFA could be in. A cell is \
                    the ε-closure of where that set can move on a symbol, and `–` is the empty set. \
                    Point at a state to see its set in the NFA.";

pub fn empty() -> Board {
    Board { title: "DFA".to_owned(), help: HELP.to_owned(), ..Board::default() }
}

pub fn fill(scene: &Scene, board: &mut Board) -> Result<(), String> {
    let (nfa, Dfas { subsets, log, .. }) = (scene.study.nfa()?, scene.study.dfas()?);
    let progress = Progress::new(log, scene.desk.step(Topic::Dfa));
    let last_cell = match progress.unfinished() {
        Some((_, &SubsetStep::Move { from, column, .. })) => Some((from, column)),
        _ => None,
    };
    let is_filled = |from, column| Some((from, column)) <= last_cell;
    let has_move = |from, column, _| is_filled(from, column);
    let so_far = progress.unfinished().map(|(index, _)| {
        let is_new = |step: &&SubsetStep| matches!(step, SubsetStep::Move { is_new: true, .. });
        let found = log.steps[..=index].iter().filter(is_new).count() as u32;
        SoFar {
            states: (0..=found).map(State).collect(),
            has_move: &has_move,
            is_filled: &is_filled,
        }
    });
    let set = |state: State| match state.index() < subsets.dfa.state_count() {
        true => set_of(nfa, subsets.set(state)),
        false => set_of(nfa, []),
    };
    let pairing = Pairing::new(scene, Topic::Dfa);
    let (row, options) = scene.exhibit(Topic::Dfa, &subsets.dfa, |exhibit| {
        let origins = (scene.stage == Topic::Dfa).then_some(("NFA states", &set as _));
        pairing.show(Exhibit { so_far, origins, ..exhibit })
    });
    (board.rows, board.options) = (vec![row], options);
    board.subtitle =
        format!("by the subset construction, {}", counted(subsets.dfa.state_count(), "state"));
    board.steps = progress.steps().filter(|_| scene.stage == Topic::Dfa);
    let sentence = progress.sentence(|step| wording::subset_step(nfa, subsets, step));
    board.sentence = sentence.unwrap_or_else(|| scene.summary(&subsets.dfa));
    Ok(())
}

pub fn step_lights(study: &Study, desk: Desk) -> Option<Lights> {
    let (nfa, Dfas { subsets, log, .. }) = (study.nfa().ok()?, study.dfas().ok()?);
    let mut lights = Lights::default();
    let reached = match *Progress::new(log, desk.step(Topic::Dfa)).current()?.1 {
        SubsetStep::Start => Some(State::START),
        SubsetStep::Move { from, column, to, .. } => {
            lights.dfa.marked.insert(from);
            lights.dfa.add_cell(&subsets.dfa, from, column);
            lights.nfa.marked.extend(subsets.set(from));
            let moves = |&state: &State| !nfa.targets(state, On::Column(column)).is_empty();
            subsets
                .set(from)
                .filter(moves)
                .for_each(|state| lights.nfa.add_cell(nfa, state, column));
            to
        }
        SubsetStep::Done => {
            let finals = |it: &dyn Automaton| {
                Light::of_states(it.states().filter(|&state| it.accepts(state).is_some()))
            };
            (lights.nfa, lights.dfa) = (finals(nfa), finals(&subsets.dfa));
            None
        }
    };
    lights.dfa.states.extend(reached);
    for state in reached.into_iter().flat_map(|reached| subsets.set(reached)) {
        lights.nfa.states.insert(state);
        lights.nfa.edges.extend(nfa.targets(state, On::Epsilon).into_iter().map(|to| (state, to)));
    }
    Some(lights)
}
