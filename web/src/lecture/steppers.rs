//! The steppers on screen, as one run of steps for a clicker.

use crate::layout::PaneId;
use crate::model::{Action, BoardAction, Model, TableAction};
use protocol::{Steps, Topic};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Forward,
    Back,
}

/// Until it is over, the views would show the end of what is yet to be stepped through.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arrival {
    /// Only the engine's answer tells which steppers there are.
    Awaited(Direction),
    Rewinding,
}

#[derive(Clone, Copy)]
struct Stepper {
    /// `None` for the transition table's.
    topic: Option<Topic>,
    /// As the engine last gave them.
    steps: Steps,
    /// If it is under way.
    chosen: Option<u32>,
}

impl Stepper {
    fn go(self, step: u32) -> Action {
        match self.topic {
            Some(topic) => Action::Board(BoardAction::Step(topic, step)),
            None => Action::Table(TableAction::Step(step)),
        }
    }
}

/// To the first step, or when going back to the last.
pub fn arrive(model: &Model, direction: Direction) -> Option<Action> {
    let all = steppers(model);
    match direction {
        Direction::Forward => all.first().map(|first| first.go(0)),
        Direction::Back => all.last().map(|last| last.go(last.steps.last)),
    }
}

/// `None` past either end. After an edit no stepper is under way, and the run starts again.
pub fn step(model: &Model, direction: Direction) -> Option<Action> {
    let all = steppers(model);
    let Some((index, step)) = under_way(&all) else { return arrive(model, Direction::Forward) };
    let own = all[index];
    match direction {
        Direction::Forward if step < own.steps.last => Some(own.go(step + 1)),
        Direction::Forward => all.get(index + 1).map(|next| next.go(0)),
        Direction::Back if step > 0 => Some(own.go(step - 1)),
        Direction::Back => all[..index].last().map(|earlier| earlier.go(earlier.steps.last)),
    }
}

/// Whether the views show the step that was chosen.
pub fn are_settled(model: &Model) -> bool {
    let all = steppers(model);
    under_way(&all).is_none_or(|(index, step)| all[index].steps.step == step)
}

fn under_way(all: &[Stepper]) -> Option<(usize, u32)> {
    let place = |(index, it): (usize, &Stepper)| Some((index, it.chosen?.min(it.steps.last)));
    all.iter().enumerate().rev().find_map(place)
}

fn steppers(model: &Model) -> Vec<Stepper> {
    let Model { layout, boards, views, .. } = model;
    let of_board = |topic| {
        let chosen = boards.step.filter(|step| step.0 == topic).map(|step| step.1);
        Some(Stepper { topic: Some(topic), steps: boards.board(topic).steps?, chosen })
    };
    let mut all: Vec<Stepper> = match model.document.is_regular() {
        _ if model.document.hides_views() => return Vec::new(),
        true => regular_topics(model).into_iter().filter_map(of_board).collect(),
        false => layout.topics().into_iter().filter_map(of_board).collect(),
    };
    let has_table = layout.shows(PaneId::Table) && layout.topic_of(PaneId::Table).is_none();
    if has_table && !model.document.is_regular() {
        let steps = Steps { step: views.walk.step, last: views.walk.last_step };
        all.push(Stepper { topic: None, steps, chosen: model.table.step });
    }
    all.retain(|stepper| stepper.steps.last > 0);
    all
}

/// The construction, and then the test string on its result.
fn regular_topics(Model { layout, boards, .. }: &Model) -> Vec<Topic> {
    let stage = layout.shows(PaneId::Stage).then_some(boards.stages.current);
    let before = boards.stages.before.filter(|_| layout.shows(PaneId::Before));
    let is_chosen = |topic: &Topic| boards.step.is_some_and(|step| step.0 == *topic);
    let shows_run =
        matches!(stage.or(before), Some(Topic::Nfa | Topic::Dfa | Topic::Minimal | Topic::Code));
    let run = Some(Topic::Run).filter(|_| layout.shows(PaneId::TestString));
    let topics = [
        before.filter(|it| stage.is_none() || is_chosen(it)),
        stage,
        run.filter(|it| shows_run || is_chosen(it)),
    ];
    topics.into_iter().flatten().collect()
}
