//! The part of a parse tree or an AST that is drawn.

use crate::Target;
use base::syntax::{Category, Mark};
use base::{NodeId, Position};
use serde::{Deserialize, Serialize};

/// Names a node across edits, which renumber the nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NodeKey {
    /// Where its text starts in the source.
    pub offset: u32,
    pub depth: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TreeOptions {
    /// Whether a parse tree has its whitespace, comments and end of input.
    pub with_trivia: bool,
    pub with_positions: bool,
    /// Whether a large tree is unfolded as far as can be drawn, not just near the selection.
    pub is_unfolded: bool,
    /// For an export, which folds nothing. Only the engine sets it.
    #[serde(skip)]
    pub is_whole: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TreeRequest {
    /// A large tree is unfolded around this. It is the last selection made in another view,
    /// so that a tree does not move under the pointer that clicks it.
    pub around: Target,
    /// The nodes that the person unfolded (`true`) or folded.
    pub folds: Vec<(NodeKey, bool)>,
    pub options: TreeOptions,
    pub search: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TreeView {
    /// In preorder. There are none if there is no tree.
    pub nodes: Vec<DrawnNode>,
    pub width: i32,
    pub height: i32,
    /// The index of the selected node, or of the fold that hides it.
    pub selected: Option<u32>,
    /// From the root to the selected node.
    pub path: Vec<Crumb>,
    /// The selected node and its position, in words.
    pub caption: String,
    /// Says what the tree is for, if that is not the input as typed.
    pub repaired: Option<String>,
    pub found: Found,
}

/// A step of a path. One without a node stands for the levels that were left out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Crumb {
    pub node: Option<NodeId>,
    pub label: String,
}

/// The nodes that match the search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Found {
    pub count: u32,
    /// Which of them is selected, counting from 1.
    pub current: Option<u32>,
    pub previous: Option<NodeId>,
    pub next: Option<NodeId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shape {
    Rule,
    Token(Category),
    /// Stands for siblings or levels that are left out. Its node is the nearest of them.
    Gap,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fold {
    Leaf,
    Open,
    Closed,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DrawnNode {
    pub node: NodeId,
    pub key: NodeKey,
    /// An index into [`TreeView::nodes`].
    pub parent: Option<u32>,
    /// The middle of the top of its box. A field's name goes above the box.
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
    pub title: String,
    /// The byte at which a long title goes on to a second line.
    pub wrap: Option<u32>,
    /// The small line under the title.
    pub note: Option<String>,
    /// What its parent calls it.
    pub field: Option<String>,
    /// A token's kind, where the title is its text.
    pub kind: Option<String>,
    pub position: Position,
    pub shape: Shape,
    pub mark: Mark,
    pub fold: Fold,
    pub is_lit: bool,
    pub is_found: bool,
}

impl DrawnNode {
    /// The size of the text that boxes are measured for, in pixels.
    pub const TITLE_LINE: i32 = 14;
    pub const NOTE_LINE: i32 = 13;
    pub const FIELD_LINE: i32 = 14;
    pub const PADDING: i32 = 4;
}

/// What goes with an AST.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ValuesView {
    /// The first of the variables that can be given a value.
    pub variables: Vec<String>,
    /// What the parse tree has and the AST has not.
    pub dropped: String,
}
