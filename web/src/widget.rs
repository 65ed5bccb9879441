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
            on_event,
        }
    }

    /// To be called after each change to the model.
    pub fn follow(&mut self, model: &Model) {
        if model.is_answered() {
            let width = crate::ui::window().inner_width().ok().and_then(|it| it.as_f64());
            self.heights.follow(model, width.unwrap_or_default() as u32);
        }
        self.host.report(model, self.heights.total());
    }
}
