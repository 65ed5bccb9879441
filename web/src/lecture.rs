//! Lessons and Present mode. Both go through a deck of prepared documents.

mod bar;
mod cover;
mod deck;
mod keys;
mod menus;
mod panel;
mod panes;
mod prose;
pub mod steppers;
#[cfg(test)]
mod tests;

pub use cover::{covered_pane, covered_verdict};
pub use deck::{Deck, is_lesson_file};
pub use keys::{HOME, listen};
pub use panes::Panes;

use crate::layout::PaneId;
use crate::model::Model;
use crate::ui::window;
use gloo_events::EventListener;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use steppers::{Arrival, Direction};
use yew::prelude::*;

/// It takes the page's type of 13 px to about 24 px, and leaves a screen of 1024 px just wide
/// enough for a board's blocks to stand side by side.
const LEGIBLE: f64 = 1.8;
/// In the page's own pixels: the room that is enough, so that a larger screen gets larger type; the
/// room in which a grammar fits beside a wide view; and the least that can be worked in.
const AMPLE: [f64; 2] = [720.0, 440.0];
const ROOMY_WIDTH: f64 = 700.0;
const LEAST: [f64; 2] = [330.0, 280.0];
const SIZE_STEP: f64 = 1.15;
pub const SIZES: std::ops::RangeInclusive<i32> = -4..=3;

#[derive(Clone, Copy)]
pub enum Event {
    /// A press of the clicker.
    Press(Direction),
    GoTo(usize),
    Reset,
    Show(PaneId, bool),
    Cover(Panes),
    CoverEach(bool),
    ShowTask(bool),
    ShowProse(bool),
    Resize(i32),
    WindowResized,
    Blank,
    FullScreen,
    CopyLink,
    /// From Present mode to the lesson, and from either to the document alone.
    Leave,
}

pub struct Lecture {
    pub deck: Deck,
    pub index: usize,
    /// The opening that is this lecture's. Any other is of a document from elsewhere.
    pub opening: u32,
    /// What the address was last written for. That packs a whole document, so it is done seldom.
    pub addressed: Option<(usize, bool, Option<Panes>, bool)>,
    pub choices: Choices,
    pub talk: Option<Talk>,
}

/// What a reload brings back, besides what the address says.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Choices {
    /// For each scene that was edited, the id of the saved document.
    pub edits: Vec<(usize, String)>,
    /// The lecturer's own panes, which hold for the gallery's next examples too.
    pub panes: Option<Panes>,
    pub covers_each: bool,
    pub size: i32,
    pub has_task: bool,
    pub has_prose: bool,
}

/// Present mode.
pub struct Talk {
    pub arrival: Option<Arrival>,
    /// Those made before the engine had said which steppers there are.
    pub presses: VecDeque<Direction>,
    pub is_blank: bool,
    pub _listeners: Vec<EventListener>,
}

impl Lecture {
    /// How many times its usual size the page is drawn.
    pub fn scale(&self) -> f64 {
        if self.talk.is_none() {
            return 1.0;
        }
        let [width, height] = window_size();
        let fitting = |[across, down]: [f64; 2]| (width / across).min(height / down);
        let wanted = fitting(AMPLE).max(LEGIBLE).min(fitting(LEAST));
        (wanted * SIZE_STEP.powi(self.choices.size)).min(fitting(LEAST)).max(1.0)
    }

    pub fn is_roomy(&self) -> bool {
        window_size()[0] / self.scale() >= ROOMY_WIDTH
    }

    /// The fragment that opens it at this scene.
    pub fn address(&self) -> String {
        let mut fields = vec![self.deck.address(self.index)];
        if self.talk.is_some() {
            fields.push("present".to_owned());
            fields.extend(self.choices.panes.map(|panes| format!("panes={}", panes.names())));
            fields.extend(self.choices.covers_each.then(|| "cover".to_owned()));
        }
        fields.retain(|field| !field.is_empty());
        fields.join("&")
    }

    /// Of the page.
    pub fn classes(&self, model: &Model) -> Classes {
        classes!(
            if self.talk.is_some() { "is-presenting" } else { "has-lesson" },
            self.talk.as_ref().and_then(|talk| talk.arrival).map(|_| "is-arriving"),
            (!model.layout.covered.is_empty()).then_some("has-cover"),
        )
    }

    /// What goes above the workspace, or beside it.
    pub fn view(&self, model: &Model, send: &Callback<Event>) -> Html {
        match &self.talk {
            Some(talk) => bar::view(self, talk, model, send),
            None => panel::view(self, model, send),
        }
    }
}

fn window_size() -> [f64; 2] {
    let lengths = [window().inner_width(), window().inner_height()];
    lengths.map(|length| length.ok().and_then(|it| it.as_f64()).unwrap_or_default())
}
