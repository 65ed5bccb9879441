//! Draws boards, whatever their topic, and the workspace that is made of them.

mod blocks;
mod controls;
mod diagram;
mod grid;
mod lexer;
mod pane;
mod pieces;
mod player;
pub mod practice;
mod second;
mod surround;
mod tests;
mod worksheet;
mod workspace;

pub use lexer::lexer;
pub use pane::pane;
pub use surround::{options, rows, tools, tree_count};
pub use workspace::workspace;

use crate::model::{Action, BoardAction};
use protocol::{Effect, Look};

/// It comes with the code that needs it, so the first screen does not load it.
pub const STYLE: &str = concat!(
    include_str!("../styles/boards.css"),
    include_str!("../styles/dialog.css"),
    include_str!("../styles/export.css"),
    include_str!("../styles/widget.css"),
    include_str!("../styles/grid.css"),
    include_str!("../styles/drawing.css"),
    include_str!("../styles/lesson.css"),
    include_str!("../styles/present.css"),
    include_str!("../styles/player.css"),
    include_str!("../styles/cramped.css"),
    include_str!("../styles/sections.css"),
    include_str!("../styles/regular.css"),
    include_str!("../styles/practice.css"),
    include_str!("../styles/textbook.css"),
    include_str!("../styles/bison.css"),
    include_str!("../styles/study.css")
);

pub fn act(effects: Vec<Effect>) -> Action {
    Action::Board(BoardAction::Do(effects))
}

pub fn look_class(look: Look) -> Option<&'static str> {
    match look {
        Look::Plain => None,
        Look::Muted => Some("is-muted"),
        Look::Remark => Some("is-remark"),
        Look::Lit => Some("lit"),
        Look::Marked => Some("is-before"),
        Look::Link => Some("is-link"),
        Look::Good => Some("is-good"),
        Look::Warning => Some("is-warning"),
        Look::Error => Some("is-error"),
    }
}
