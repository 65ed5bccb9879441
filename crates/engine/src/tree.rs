//! The part of a parse tree or an AST that is drawn. Both go through the same steps:
//! fold, label, lay out, light.

mod abstract_tree;
mod folding;
pub mod label;
mod parse_tree;
mod search;

pub use abstract_tree::AbstractTree;
pub use parse_tree::ParseTree;
pub use search::Search;

use crate::focus::{Focus, Spot};
use crate::reading::Reading;
use base::syntax::{Category, Mark};
use base::{LineIndex, NodeId, Span, Tree, words};
use folding::{Hidden, Shown};
use label::Label;
use protocol::{Crumb, DrawnNode, Fold, Shape, TreeRequest, TreeView};
use render::tidy::{self, Gaps, TidyNode};

/// The most steps of a path that are named.
const CRUMBS: usize = 16;

/// A tree that can be drawn.
pub trait Subject {
    type Node;
    const GAPS: Gaps;
    fn tree(&self) -> &Tree<Self::Node>;
    /// Its text, without the whitespace at its ends.
    fn span(&self, node: NodeId) -> Span;
    /// Where it is said to be.
    fn offset(&self, node: NodeId) -> u32;
    /// Its text is cut after `most_chars`.
    fn label(&self, node: NodeId, most_chars: usize) -> Label;

    fn root(&self) -> NodeId {
        NodeId::ROOT
    }

    /// A node that is not shown takes its descendants with it.
    fn is_shown(&self, _: NodeId) -> bool {
        true
    }

    /// Whether a node with no children is an empty rule, and so gets an ε under it.
    fn is_empty_rule(&self, _: NodeId) -> bool {
        false
    }

    fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        self.tree().children(node).filter(|&child| self.is_shown(child))
    }

    /// The shown nodes from the root down towards `node`.
    fn path_to(&self, node: NodeId) -> Vec<NodeId> {
        let path = self.tree().path_to(node).into_iter().skip_while(|&step| step != self.root());
        let below = path.skip(1).take_while(|&step| self.is_shown(step));
        std::iter::once(self.root()).chain(below).collect()
    }
}

/// A tree that the selection in the other views is followed in.
trait Linked: Subject {
    /// This tree's node for a spot.
    fn node_of(&self, spot: &Spot) -> Option<NodeId>;
    /// Whether the node is one of the many that a place in the grammar matched.
    fn is_use(&self, node: NodeId, spot: &Spot) -> bool;
}

/// All that a drawing needs beside its tree.
pub struct Scene<'a> {
    /// The text that the tree's spans are in.
    pub text: &'a str,
    pub lines: &'a LineIndex,
    pub wanted: &'a TreeRequest,
    /// A large tree is unfolded around it.
    pub around: Option<NodeId>,
    pub selected: Option<NodeId>,
    /// It is lit, or else the fold that hides it.
    pub lit: Option<NodeId>,
    /// The other nodes to light.
    pub is_lit: &'a dyn Fn(NodeId) -> bool,
    /// What the search found, in preorder.
    pub matches: &'a [NodeId],
}

pub fn parse_tree_view(reading: &Reading, focus: &Focus<'_>, wanted: &TreeRequest) -> TreeView {
    let is_textbook = reading.context_free().is_some();
    let subject =
        reading.syntax().map(|it| ParseTree::new(it, wanted.options).with_epsilons(is_textbook));
    subject.map(|it| linked(&it, reading, focus, wanted, &reading.parse_search)).unwrap_or_default()
}

pub fn ast_view(reading: &Reading, focus: &Focus<'_>, wanted: &TreeRequest) -> TreeView {
    let parts = reading.ast.as_ref().zip(reading.syntax());
    let subject = parts.map(|(ast, syntax)| AbstractTree { ast, syntax });
    subject.map(|it| linked(&it, reading, focus, wanted, &reading.ast_search)).unwrap_or_default()
}

fn linked(
    subject: &impl Linked,
    reading: &Reading,
    focus: &Focus<'_>,
    wanted: &TreeRequest,
    search: &Search,
) -> TreeView {
    let scene = Scene {
        text: &reading.source,
        lines: &reading.lines,
        wanted,
        around: subject.node_of(&focus.resolver.resolve_or_caret(wanted.around)),
        selected: subject.node_of(&focus.selected),
        lit: subject.node_of(&focus.lit),
        is_lit: &|node| subject.is_use(node, &focus.lit),
        matches: &search.matches(subject, wanted),
    };
    let repaired = reading.syntax().and_then(languages::repaired_heading);
    TreeView { repaired, ..view(subject, &scene) }
}

pub fn view<S: Subject>(subject: &S, scene: &Scene) -> TreeView {
    let around = subject.path_to(scene.around.unwrap_or(subject.root()));
    let shown = folding::fold(subject, &around, scene.wanted);
    let draw = |shown: &Shown| DrawnNode {
        is_lit: shown.hidden.is_none() && (scene.is_lit)(shown.node),
        is_found: shown.hidden.is_none() && scene.matches.binary_search(&shown.node).is_ok(),
        ..drawn(subject, scene, shown)
    };
    let mut nodes: Vec<DrawnNode> = shown.iter().map(draw).collect();
    let (width, height) = place(&mut nodes, S::GAPS);

    let index_of = |node: NodeId| folding::stand_in(subject, &shown, node);
    if let Some(lit) = scene.lit.and_then(index_of) {
        nodes[lit].is_lit = true;
    }
    let path = scene.selected.map(|it| subject.path_to(it)).unwrap_or_default();
    let selected = path.last().copied();
    let caption = |node| {
        let position = scene.lines.position(scene.text, subject.offset(node));
        format!("{} at {position}", subject.label(node, label::TITLE_CHARS).name())
    };
    TreeView {
        nodes,
        width,
        height,
        selected: selected.and_then(index_of).map(|index| index as u32),
        path: crumbs(subject, &path),
        caption: selected.map(caption).unwrap_or_default(),
        repaired: None,
        found: search::found(scene.matches, selected),
    }
}

/// The trees under a root that only holds them together, and is not drawn.
pub fn forest_view<S: Subject>(subject: &S, scene: &Scene) -> TreeView {
    let mut view = view(subject, scene);
    view.nodes.remove(0);
    let headroom = |node: &DrawnNode| node.field.as_ref().map_or(0, |_| DrawnNode::FIELD_LINE);
    let top = view.nodes.first().map_or(0, |node| node.y - headroom(node));
    for node in &mut view.nodes {
        (node.parent, node.y) = (node.parent.and_then(|it| it.checked_sub(1)), node.y - top);
    }
    view.selected = view.selected.and_then(|it| it.checked_sub(1));
    view.height -= top;
    view.path.clear();
    view
}

fn drawn(subject: &impl Subject, scene: &Scene, shown: &Shown) -> DrawnNode {
    let position = scene.lines.position(scene.text, subject.offset(shown.node));
    let gap = |title| Label { title, shape: Shape::Gap, ..Label::default() };
    let mut label = match shown.hidden {
        Some(Hidden::Siblings { count, .. }) => gap(format!("{} more", words::number(count))),
        Some(Hidden::Levels { count }) => gap(words::counted(count, "level")),
        Some(Hidden::Nothing) => {
            Label { shape: Shape::Token(Category::Space), ..gap("ε".to_owned()) }
        }
        None => subject.label(shown.node, label::title_chars(scene.wanted.options)),
    };
    if shown.fold == Fold::Closed {
        label.note = Some(label::excerpt(subject.span(shown.node).of(scene.text)));
    }
    if scene.wanted.options.with_positions && shown.hidden.is_none() {
        label.note = Some(label::join([label.note.take(), Some(position.to_string())]));
    }
    let wrap = label.wrap();
    let (width, height) = label.size(wrap);
    DrawnNode {
        node: shown.node,
        key: shown.key,
        parent: shown.parent.map(|parent| parent as u32),
        x: 0,
        y: 0,
        width,
        height,
        title: label.title,
        wrap: wrap.map(|wrap| wrap as u32),
        note: label.note,
        field: label.field,
        kind: label.kind,
        position,
        shape: label.shape,
        mark: label.mark.unwrap_or(Mark::Typed),
        fold: shown.fold,
        is_lit: false,
        is_found: false,
    }
}

/// Gives each node its place, and returns the size of the whole.
fn place(nodes: &mut [DrawnNode], gaps: Gaps) -> (i32, i32) {
    let has_fields = nodes.iter().any(|node| node.field.is_some());
    let headroom = |node: &DrawnNode| match node.parent {
        Some(_) if has_fields => DrawnNode::FIELD_LINE,
        _ => 0,
    };
    let with_field = |node: &DrawnNode| TidyNode {
        parent: node.parent.map(|parent| parent as usize),
        width: node.width.max(node.field.as_deref().map_or(0, label::note_width)),
        height: node.height + headroom(node),
    };
    let layout = tidy::lay_out(&nodes.iter().map(with_field).collect::<Vec<_>>(), gaps);
    for (node, (x, y)) in nodes.iter_mut().zip(layout.places) {
        (node.x, node.y) = (x, y + headroom(node));
    }
    (layout.width, layout.height)
}

fn crumbs(subject: &impl Subject, path: &[NodeId]) -> Vec<Crumb> {
    let crumb = |&node: &NodeId| Crumb {
        node: Some(node),
        label: subject.label(node, label::TITLE_CHARS).into_name(),
    };
    if path.len() <= CRUMBS {
        return path.iter().map(crumb).collect();
    }
    let last = &path[path.len() - (CRUMBS - 2)..];
    let left_out =
        Crumb { node: None, label: words::counted(path.len() - last.len() - 1, "level") };
    [crumb(&path[0]), left_out].into_iter().chain(last.iter().map(crumb)).collect()
}
