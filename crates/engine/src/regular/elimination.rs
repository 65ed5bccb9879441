//! State elimination, back to an expression.

use super::lights::Lights;
use super::scene::Scene;
use super::study::{Study, refusal};
use crate::board::{Desk, Light, Progress, Sketch, button};
use automata::{Elimination, EliminationStep, ExprId, wording};
use protocol::{Block, Board, Effect, Topic};
use render::graph::Graph;

const HELP: &str = "The states are removed one by one, and the edges that went through each become \
                    edges labelled with expressions. The result is tidied, but need not be the shortest.";

pub fn empty() -> Board {
    Board { title: "Expression".to_owned(), help: HELP.to_owned(), ..Board::default() }
}

fn of(study: &Study) -> Result<&Elimination, String> {
    let automaton = study.automaton(Topic::Elimination)?;
    study
        .built()?
        .elimination
        .get_or_init(|| Elimination::of(automaton, true))
        .as_ref()
        .map_err(refusal)
}

pub fn fill(scene: &Scene, board: &mut Board) -> Result<(), String> {
    let elimination = of(scene.study)?;
    let print =
        |id: ExprId| notation::print(&elimination.regex, id).unwrap_or_else(|| "…".to_owned());
    let progress = Progress::new(&elimination.log, scene.desk.step(Topic::Elimination));
    let result = wording::eliminated_text(elimination, print);
    board.subtitle = "by state elimination".to_owned();
    board.steps = progress.steps();
    board.tools = vec![button("Copy", Effect::Copy(result.clone()))];
    let sentence = progress.sentence(|step| wording::elimination_step(elimination, step, print));
    board.sentence = sentence
        .unwrap_or_else(|| "Play, or step back, to see the states go one by one.".to_owned());

    let steps = &elimination.log.steps;
    let shown = match progress.unfinished() {
        Some((index, _)) => Some(index),
        None => {
            board.rows.push(vec![Block::Labelled("Result".to_owned(), result)]);
            (!elimination.log.is_cut).then(|| steps.len() - 1)
        }
    };
    let Some(index) = shown else { return Ok(()) };
    let Some((graph, states)) = Graph::of_elimination(elimination, index, print) else {
        board.rows.push(vec![Block::Nothing("At this step there is too much to draw.".to_owned())]);
        return Ok(());
    };
    let mut light = Light::default();
    if let EliminationStep::Remove { paths, .. } = &steps[index] {
        light.edges.extend(paths.iter().map(|path| (path.from, path.to)));
    }
    if let Some(EliminationStep::Remove { state, .. }) = steps.get(index + 1) {
        light.marked.insert(*state);
    }
    let sketch = Sketch {
        topic: Topic::Elimination,
        name: "Diagram of the states that are left".to_owned(),
        descriptions: elimination.graph_at(index).1.iter().map(|path| print(path.label)).collect(),
        is_final: &|state| state == elimination.end,
        key: Some(Sketch::key_of("expression", &graph)),
        given: &[],
        graph,
        states,
    };
    let diagram = sketch.block(scene.desk, &light);
    let placed = diagram.key.clone().filter(|_| diagram.is_placed);
    board.options.extend(placed.map(|key| button("Lay out afresh", Effect::LayOut(key))));
    board.rows.push(vec![Block::Diagram(diagram)]);
    Ok(())
}

/// In the automaton that it started from: the state that goes at this step, and those gone before.
pub fn step_lights(study: &Study, desk: Desk) -> Option<Lights> {
    let log = &of(study).ok()?.log;
    let (index, step) = Progress::new(log, desk.step(Topic::Elimination)).current()?;
    let removed = |step: &EliminationStep| match step {
        EliminationStep::Remove { state, .. } => Some(*state),
        _ => None,
    };
    let mut light = Light::of_states(removed(step));
    light.marked.extend(log.steps[..index].iter().filter_map(removed));
    let mut lights = Lights::default();
    *if study.is_automaton() { &mut lights.nfa } else { &mut lights.minimal } = light;
    Some(lights)
}
