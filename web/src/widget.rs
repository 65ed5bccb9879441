//! The page as a widget in someone else's: a link with `&embed`. Only the whole page can be one.

mod bar;
mod heights;
mod host;
mod locks;
mod messages;
mod options;

pub use host::{Host, height_in};
pub use locks::{Locks, READ_ONLY};
pub use messages::Request;
pub use options::{Options, THEMES, first_view};

use crate::model::Model;
use crate::ui::window;
use heights::Heights;
use sharing::Snapshot;
use yew::prelude::*;

pub enum Event {
    Reset,
    UndoReset,
    OpenFullPage,
    Resized,
    /// A message of the host page, as JSON.
    Heard(String),
}

pub struct Widget {
    /// What Reset goes back to, and what it took away.
    pub original: Snapshot,
    pub before_reset: Option<Snapshot>,
    /// The address of the full page, if the host page let no tab be opened for it.
    pub blocked: Option<String>,
    pub host: Host,
    heights: Heights,
    /// Its width and height.
    screen: [u32; 2],
    on_event: Callback<Event>,
}

impl Widget {
    pub fn new(on_event: Callback<Event>) -> Widget {
        Widget {
            original: Snapshot::default(),
            before_reset: None,
            blocked: None,
            host: Host::new(&on_event),
            heights: Heights::default(),
            screen: [0; 2],
            on_event,
        }
    }

    /// To be called after each change to the model.
    pub fn follow(&mut self, model: &Model) {
        if !is_printing() {
            let size = [window().inner_width(), window().inner_height()];
            self.screen = size.map(|it| it.ok().and_then(|it| it.as_f64()).unwrap_or(0.0) as u32);
        }
        if model.is_answered() {
            self.heights.follow(model, self.screen[0]);
        }
        self.host.report(model, self.heights.total());
    }
}

/// A widget keeps the layout that it has on screen while it is printed.
pub fn is_printing() -> bool {
    window().match_media("print").ok().flatten().is_some_and(|query| query.matches())
}
