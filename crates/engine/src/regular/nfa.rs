//! Thompson's NFA as it is built, or a typed automaton, ready to be drawn on.

use super::lights::Lights;
use super::pairs;
use super::scene::Scene;
use super::study::Study;
use crate::board::automaton::{Exhibit, OWN_KEY, Own, SoFar};
use crate::board::{Desk, Light, Progress};
use automata::{State, ThompsonStep, wording};
use base::words::counted;
use notation::{Outcome, new_state_name};
use protocol::{Block, Board, DiagramBlock, Topic};
use std::collections::BTreeSet;

const HELP: &str = "Thompson's construction makes a piece for each node of the expression's tree, \
                    from the leaves up, with the Dragon book's numbering. Drag a state to move it.";
const OWN_HELP: &str = "Double-click to add a state, and drag from the dot beside a state to make \
                        an edge. Each change is an edit of the text, and Ctrl+Z undoes it. By \
                        keyboard: the arrows choose a state or an edge, and with Shift move it; `N` \
                        is a new state, `E` an edge, `F` final, `S` start, Enter renames and Delete deletes.";

pub fn empty(study: &Study) -> Board {
    let (title, help) = if study.is_automaton() { ("Automaton", OWN_HELP) } else { ("NFA", HELP) };
    Board { title: title.to_owned(), help: help.to_owned(), ..Board::default() }
}

pub fn fill(scene: &Scene, board: &mut Board) -> Result<(), String> {
    let study = scene.study;
    if let Outcome::Blank = study.reading.outcome {
        let (key, new_state) = (Some(OWN_KEY.to_owned()), Some(new_state_name(&study.reading)));
        let blank =
            DiagramBlock { name: "Empty diagram".to_owned(), key, new_state, ..Default::default() };
        let table = (!scene.desk.wanted.is_narrow)
            .then(|| Block::Nothing("Its table will be here.".to_owned()));
        board.rows = vec![table.into_iter().chain([Block::Diagram(blank)]).collect()];
        board.sentence = "Add a state to start drawing, or type in Definition.".to_owned();
        return Ok(());
    }
    let nfa = study.nfa()?;
    let states = counted(nfa.nfa().states.len(), "state");
    if let Some(typed) = study.typed() {
        let own = Own { positions: &typed.positions, new_state: new_state_name(&study.reading) };
        let pairing = pairs::Pairing::new(scene, Topic::Nfa);
        let (row, options) = scene.exhibit(Topic::Nfa, nfa, |exhibit| {
            pairing.show(Exhibit { own: Some(own), ..exhibit })
        });
        (board.rows, board.options, board.subtitle) = (vec![row], options, states);
        board.sentence = scene.summary(nfa);
        return Ok(());
    }

    let progress = Progress::new(&study.built()?.thompson, scene.desk.step(Topic::Nfa));
    let done = progress.unfinished().map(|(index, _)| &progress.log.steps[..=index]);
    let edges = &nfa.nfa().edges[..done.and_then(<[_]>::last).map_or(0, |step| step.edges.end)];
    let edges: BTreeSet<(State, State)> = edges.iter().map(|edge| (edge.from, edge.to)).collect();
    let has_move = |from, _, to| edges.contains(&(from, to));
    let so_far = done.map(|steps| {
        let states: BTreeSet<State> = steps.iter().flat_map(|step| &step.states).copied().collect();
        SoFar { states: states.into_iter().collect(), has_move: &has_move, is_filled: &|_, _| true }
    });
    let (row, options) =
        scene.exhibit(Topic::Nfa, nfa, |exhibit| Exhibit { so_far, ..exhibit }.show(scene.desk));
    (board.rows, board.options) = (vec![row], options);
    board.subtitle = format!("by Thompson's construction, {states}");
    board.steps = progress.steps().filter(|_| scene.stage == Topic::Nfa);
    let words = |step: &ThompsonStep| {
        let regex = study.expressions().map(|it| &it.regex);
        regex.map(|regex| wording::thompson_step(regex, &study.text, step)).unwrap_or_default()
    };
    board.sentence = progress.sentence(words).unwrap_or_else(|| scene.summary(nfa));
    Ok(())
}

pub fn step_lights(study: &Study, desk: Desk) -> Option<Lights> {
    let nfa = study.nfa().ok()?;
    let (_, step) =
        Progress::new(&study.built.as_ref()?.thompson, desk.step(Topic::Nfa)).current()?;
    let mut light = Light::of_states([step.piece.start, step.piece.end]);
    light.marked.extend(step.parts.iter().flat_map(|part| [part.start, part.end]));
    nfa.nfa().edges[step.edges.clone()]
        .iter()
        .for_each(|edge| light.add_edge(nfa, edge.from, edge.to));
    let regex = &study.expressions()?.regex;
    let mut lights = Lights::default();
    (lights.nfa, lights.spans) = (light, Vec::from_iter(step.node.map(|node| regex.span(node))));
    Some(lights)
}
