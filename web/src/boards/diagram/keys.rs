//! What the keyboard does to a diagram.

use super::bar::Tool;
use super::{Canvas, Chosen, centre};
use crate::ui::Size;
use yew::prelude::*;

/// How far a key moves a state.
const NUDGE: f64 = 20.0;

enum Key {
    /// Along each axis.
    Arrow([i8; 2]),
    Tool(Tool),
}

fn meaning(event: &KeyboardEvent) -> Option<Key> {
    let is_command = event.ctrl_key() || event.meta_key();
    let tool = match (event.key().to_lowercase().as_str(), is_command) {
        _ if event.alt_key() => return None,
        ("arrowleft", false) => return Some(Key::Arrow([-1, 0])),
        ("arrowright", false) => return Some(Key::Arrow([1, 0])),
        ("arrowup", false) => return Some(Key::Arrow([0, -1])),
        ("arrowdown", false) => return Some(Key::Arrow([0, 1])),
        ("z", true) if !event.shift_key() => Tool::Undo,
        ("z" | "y", true) => Tool::Redo,
        ("n", false) => Tool::State,
        ("e", false) => Tool::Edge,
        ("f", false) => Tool::Final,
        ("s", false) => Tool::Start,
        ("enter" | "f2", false) => Tool::Rename,
        ("delete" | "backspace", false) => Tool::Delete,
        _ => return None,
    };
    Some(Key::Tool(tool))
}

pub fn is_ours(event: &KeyboardEvent) -> bool {
    meaning(event).is_some()
}

impl Canvas {
    pub(super) fn on_key(&mut self, event: &KeyboardEvent, pane: Size) {
        match meaning(event) {
            Some(Key::Arrow(by)) if event.shift_key() => self.nudge(by),
            Some(Key::Arrow([x, y])) => self.choose_next(x + y > 0, pane),
            Some(Key::Tool(tool)) if self.block.new_state.is_some() => self.use_tool(tool),
            _ => {}
        }
    }

    fn nudge(&mut self, by: [i8; 2]) {
        let Some(Chosen::State(name)) = self.chosen.clone() else { return };
        let Some(from) = self.state(&name).map(centre) else { return };
        self.pin(&name, [0, 1].map(|axis| from[axis] + NUDGE * f64::from(by[axis])));
    }

    fn choose_next(&mut self, is_forward: bool, pane: Size) {
        let view = &self.block.view;
        let count = view.states.len() + view.edges.len();
        let from =
            self.chosen_index().unwrap_or(if is_forward { count.saturating_sub(1) } else { 0 });
        let mut round =
            (1..=count).map(|step| (from + if is_forward { step } else { count - step }) % count);
        let Some(next) = round.find(|&index| self.item(index).is_some()) else { return };
        let point = match next.checked_sub(view.states.len()) {
            None => centre(&view.states[next]),
            Some(edge) => <[i32; 2]>::from(view.edges[edge].label_centre).map(f64::from),
        };
        self.choose(Some(next));
        self.bring_into_sight(point, pane);
    }
}
