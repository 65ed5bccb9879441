//! What boards are made of.

use crate::{DiagramView, Effect, Target, Test, TreeView};
use serde::{Deserialize, Serialize};
use std::ops::Range;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Block {
    /// Backquotes enclose literal text.
    Paragraph(String, Look),
    /// Says why there is nothing else.
    Nothing(String),
    /// A name, and text that is set as it is.
    Labelled(String, String),
    /// Literal text in pieces, which wraps.
    Line(Vec<Piece>),
    Controls(Vec<Control>),
    Chips(Vec<Chip>),
    Grid(GridBlock),
    Diagram(DiagramBlock),
    Tree(TreeBlock),
    Listing(Listing),
    /// With the means to add, change and remove them.
    Tests(Vec<TestRow>),
    Section(Section),
    Worksheet(crate::practice::WorksheetBlock),
}

/// Blocks from top to bottom, under a title. None of them is a section.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Section {
    /// Backquotes enclose literal text.
    pub title: String,
    pub blocks: Vec<Block>,
    /// Whether it takes just the room that its blocks need, and leaves the rest to its neighbours.
    pub is_snug: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Look {
    #[default]
    Plain,
    Muted,
    /// An aside in a table, which reads from the left.
    Remark,
    /// What the selection or the step is.
    Lit,
    /// What leads to it.
    Marked,
    /// It leads somewhere else.
    Link,
    Good,
    Warning,
    Error,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Control {
    Button {
        label: String,
        effects: Vec<Effect>,
    },
    Toggle {
        label: String,
        is_on: bool,
        effect: Effect,
    },
    Choice {
        label: String,
        current: u32,
        choices: Vec<(String, Effect)>,
    },
    Tabs {
        label: String,
        current: u32,
        tabs: Vec<(String, Vec<Effect>)>,
    },
    /// Over the controls after it, in a menu.
    Heading(String),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Chip {
    pub text: String,
    pub note: String,
    pub look: Look,
    pub effects: Vec<Effect>,
}

/// Some rows and columns of a grid. Its headings are row 0 and column 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Window {
    pub rows: Range<u32>,
    pub columns: Range<u32>,
}

/// A table of any size, of which only a window is sent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GridBlock {
    /// Tells it from the board's other grids.
    pub number: u32,
    pub name: String,
    /// With the headings.
    pub row_count: u32,
    pub column_count: u32,
    pub window: Window,
    /// The headings, then the window's rows. Each has its own heading, then the window's columns.
    pub cells: Vec<Vec<Cell>>,
    /// The row and column to scroll into sight.
    pub reveal: Option<(u32, u32)>,
    /// Whether its cells are phrases, which read best from the left.
    pub is_prose: bool,
    /// The column that starts its second half.
    pub divider: Option<u32>,
    /// Whether long cells take several lines. Then all its rows are sent.
    pub wraps: bool,
    /// Where columns are too many to send, the pixel at which each ends. Without, all are alike.
    pub column_ends: Vec<u32>,
}

impl GridBlock {
    /// A grid with no more rows, or no more columns, is sent with all of them.
    pub const WHOLE: u32 = 64;
    const USUAL_WIDTH: u32 = 96;

    /// The width of the columns before this one, in a grid with too many to send.
    pub fn left_of(&self, column: u32) -> u32 {
        let end = column.checked_sub(1).and_then(|it| self.column_ends.get(it as usize));
        end.copied().unwrap_or(column * Self::USUAL_WIDTH)
    }

    pub fn column_at(&self, pixel: u32) -> u32 {
        match self.column_ends.is_empty() {
            true => pixel / Self::USUAL_WIDTH,
            false => self.column_ends.partition_point(|&end| end <= pixel) as u32,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    pub text: String,
    pub look: Look,
    pub target: Option<Target>,
    /// Shown while the pointer rests on it.
    pub tip: String,
    /// If there are any, they are shown in the place of `text`.
    pub pieces: Vec<Piece>,
    /// With any, a click does these, and does not select `target`.
    pub effects: Vec<Effect>,
}

/// A part of a line or of a cell. Nothing is put between pieces, so a gap is a piece too.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Piece {
    pub text: String,
    pub look: Look,
    pub is_underlined: bool,
    /// Lit while the pointer rests on it, and selected by a click unless it has effects.
    pub target: Option<Target>,
    /// With any, it is a button.
    pub effects: Vec<Effect>,
    pub tip: String,
}

impl Piece {
    pub fn new(text: impl Into<String>, look: Look) -> Piece {
        Piece { text: text.into(), look, ..Piece::default() }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DiagramBlock {
    pub name: String,
    pub view: DiagramView,
    /// How each of the view's states and edges looks, and what it selects.
    pub states: Vec<(Look, Target)>,
    pub edges: Vec<(Look, Option<Target>)>,
    /// Says which part is drawn, if not all.
    pub note: String,
    /// What the document calls the places of its states. `None` if they cannot be moved.
    pub key: Option<String>,
    /// Whether any of its states has such a place.
    pub is_placed: bool,
    /// The name for the next new state, if it can be drawn on.
    pub new_state: Option<String>,
    /// One for each of the view's states, or none if those are circles.
    pub boxes: Vec<StateBox>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StateBox {
    pub size: (i32, i32),
    /// The first is its heading.
    pub lines: Vec<(String, Look)>,
}

impl StateBox {
    /// In pixels.
    pub const LINE: i32 = 14;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TreeBlock {
    /// Tells it from the board's other trees.
    pub number: u32,
    pub name: String,
    pub view: TreeView,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    pub name: String,
    pub text: String,
    /// Lines count from 0.
    pub looks: Vec<(u32, Look)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TestRow {
    pub test: Test,
    /// What the grammar makes of it.
    pub result: String,
    /// Good if it passes, and an error if it fails.
    pub look: Look,
}
