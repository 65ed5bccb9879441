//! The transition table, its diagram, and one step of a token's walk through both.

use crate::Target;
use base::syntax::Category;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TableRequest {
    /// If not, the table is that of the selected token.
    pub is_whole_scanner: bool,
    /// `None` for the step that reads the character at the caret.
    pub step: Option<u32>,
    /// The first row in sight. `None` to have the lit row in sight.
    pub top_row: Option<u32>,
    pub rows_in_sight: u32,
    /// The width and height that the diagram may take, in pixels.
    pub room: (i32, i32),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TableView {
    /// The token that the table is for. `None` for the whole scanner.
    pub subject: Option<Named>,
    /// The headings of the character classes, each with its members spelt out.
    pub columns: Vec<(Named, String)>,
    /// Those in sight and a few more. There are none if there is no table.
    pub rows: Vec<TableRow>,
    pub first_row: u32,
    pub top_row: u32,
    pub state_count: u32,
    /// What the table leaves out, or why there is none.
    pub notes: Vec<String>,
    /// Where the parser did not take the longest match.
    pub differences: Differences,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TableRow {
    pub state: String,
    pub moves: Vec<String>,
    pub accepts: Option<Named>,
}

/// A name, and what pointing at it selects.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Named {
    pub name: String,
    pub category: Option<Category>,
    pub target: Option<Target>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Differences {
    pub summary: String,
    pub first: Vec<Named>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DiagramView {
    /// The top left corner.
    pub origin: (i32, i32),
    pub width: i32,
    pub height: i32,
    pub radius: i32,
    pub states: Vec<DrawnState>,
    pub edges: Vec<DrawnEdge>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DrawnState {
    pub state: u32,
    pub name: String,
    pub caption: String,
    pub centre: (i32, i32),
    pub is_accepting: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DrawnEdge {
    /// `None` for the arrow that marks the start.
    pub from: Option<u32>,
    pub to: u32,
    /// SVG path data.
    pub line: String,
    pub head: String,
    /// Cut short if `description` is long.
    pub label: String,
    pub description: String,
    pub label_centre: (i32, i32),
}

/// Step 0 is the start, and each later one reads a character.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WalkView {
    pub step: u32,
    /// 0 if there is no token to walk.
    pub last_step: u32,
    /// The characters near this step, from the one that `tape_step` reads.
    pub tape: Vec<String>,
    pub tape_step: u32,
    /// The row and column of the move that this step looks up.
    pub cell: Option<(u32, u32)>,
    /// The state after this step.
    pub state: Option<u32>,
    pub sentence: String,
}
