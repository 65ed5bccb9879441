//! Minimisation by the table of pairs, and a string that tells any two states apart.

use super::lights::Lights;
use super::scene::Scene;
use super::study::{Dfas, Study};
use crate::board::automaton::Exhibit;
use crate::board::{Desk, Light, Progress, Sheet};
use automata::{Automaton, PairStep, State, wording};
use protocol::{Block, Board, Cell, Control, Item, Look, Part, Target, Topic};
use render::table::Table;
use std::ops::Range;

const HELP: &str = "A cell holds a shortest string that leads one of its two states to a final \
                    state and not the other. `≡` marks the pairs that no string tells apart, which \
                    the minimal DFA merges. Click a cell, or two states in turn, to see why.";
const INVITATION: &str = "Click two states of the DFA in turn for a string that tells them apart.";
const NARROW_INVITATION: &str = "Tap a cell to see how its string tells the two states apart.";

pub fn empty() -> Board {
    Board { title: "Table of pairs".to_owned(), help: HELP.to_owned(), ..Board::default() }
}

pub fn fill(scene: &Scene, board: &mut Board) -> Result<(), String> {
    let dfas @ Dfas { minimisation, .. } = scene.study.dfas()?;
    let invitation = if scene.desk.wanted.is_narrow { NARROW_INVITATION } else { INVITATION };
    let dropped = scene.study.unreachable_note();
    board.sentence = format!("{dropped}{invitation}");
    let progress = Progress::new(dfas.pairs()?, scene.desk.step(Topic::Pairs));
    if minimisation.states().count() < 2 {
        board.sentence.clear();
        return Err("The DFA has just one state, so there are no pairs.".to_owned());
    }
    let steps = &progress.log.steps;
    let whole = Table::of_pairs(
        minimisation,
        progress.current().map_or(steps, |(index, _)| &steps[..=index]),
    );
    let table = |rows: Range<usize>| Table {
        headings: whole.headings.clone(),
        rows: whole.rows[rows].to_vec(),
    };
    let lit = Vec::from_iter(scene.lights.dfa.states.iter().map(|state| state.index()));
    let dress = |row: usize, column: usize, cell: &mut Cell| {
        let Some(first) = column.checked_sub(1).filter(|&first| first < row) else { return };
        cell.target = Some(Topic::Pairs.part(Item::Pair(first as u32, row as u32)));
        cell.look = match lit == [first, row] {
            true => Look::Lit,
            false if cell.text == "≡" => Look::Good,
            false => Look::Plain,
        };
    };
    let reveal = match Vec::from_iter(&scene.selected.dfa.states)[..] {
        [first, second] => Some((second.index(), first.index() + 1)),
        _ => None,
    };
    let sheet = Sheet::new("Table of pairs", whole.rows.len(), &table);
    board.rows =
        vec![vec![Sheet { dress: &dress, reveal, ..sheet }.block(scene.desk, Topic::Pairs, 0)]];
    board.subtitle = "a shortest string that tells each pair apart".to_owned();
    board.steps = progress.steps();
    if let Some(sentence) = progress.sentence(|step| wording::pair_step(minimisation, step)) {
        let is_first = progress.current().is_some_and(|(index, _)| index == 0);
        board.sentence = if is_first { dropped + &sentence } else { sentence };
    }
    Ok(())
}

pub fn lights(item: Item, study: &Study, desk: Desk) -> Option<Lights> {
    let dfas @ Dfas { minimisation, subsets, .. } = study.dfas().ok()?;
    let known = |state: u32| minimisation.states().nth(state as usize);
    let (light, remark) = match item {
        Item::Pair(first, second) => {
            let (first, second) = (known(first)?, known(second)?);
            (Light::of_states([first, second]), Some(wording::pair(minimisation, first, second)))
        }
        Item::State(state) => {
            let name = minimisation.name(known(state)?);
            (
                Light::of_states(known(state)),
                Some(format!("Now click the state to tell {name} from.")),
            )
        }
        _ => match *Progress::new(dfas.pairs().ok()?, desk.step(Topic::Pairs)).current()?.1 {
            PairStep::Mark { pair: (first, second), column, .. } => {
                let mut light = Light::of_states([first, second]);
                for state in
                    [first, second].into_iter().filter(|it| it.index() < subsets.dfa.state_count())
                {
                    column
                        .into_iter()
                        .for_each(|column| light.add_cell(&subsets.dfa, state, column));
                }
                (light, None)
            }
            PairStep::Start | PairStep::Done => (Light::default(), None),
        },
    };
    let mut lights = Lights::of_dfa(study, light)?;
    lights.remark = remark.map(|words| (Topic::Pairs, words));
    Some(lights)
}

/// While the table of pairs is the stage, two clicks on the automaton above it choose a pair.
pub struct Pairing<'a> {
    scene: &'a Scene<'a>,
    topic: Topic,
}

impl<'a> Pairing<'a> {
    pub fn new(scene: &'a Scene<'a>, topic: Topic) -> Pairing<'a> {
        Pairing { scene, topic }
    }

    pub fn show(&self, exhibit: Exhibit) -> (Vec<Block>, Vec<Control>) {
        let (scene, target) = (self.scene, |state| self.target(state));
        match scene.stage {
            Topic::Pairs => Exhibit { state_target: Some(&target), ..exhibit }.show(scene.desk),
            _ => exhibit.show(scene.desk),
        }
    }

    fn target(&self, state: State) -> Target {
        let first = match self.scene.desk.request.selection {
            Target::Part(Part { topic: Topic::Pairs, item: Item::State(first) }) => Some(first),
            _ => None,
        };
        match (first, self.in_dfa(state)) {
            (_, None) => self.topic.part(Item::State(state.0)),
            (Some(first), Some(State(second))) if first != second => {
                Topic::Pairs.part(Item::Pair(first.min(second), first.max(second)))
            }
            (_, Some(State(only))) => Topic::Pairs.part(Item::State(only)),
        }
    }

    /// A typed DFA has its states in another order, and those that cannot be reached as well.
    fn in_dfa(&self, state: State) -> Option<State> {
        let Dfas { subsets, minimisation, .. } = self.scene.study.dfas().ok()?;
        match self.topic {
            Topic::Dfa => Some(state),
            _ if state.index() == self.scene.study.nfa().ok()?.state_count() => {
                minimisation.error_state()
            }
            _ => subsets.dfa.dfa.states().find(|&it| subsets.holds(it, state)),
        }
    }
}
