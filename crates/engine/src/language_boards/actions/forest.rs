//! The values on the stack as trees, side by side: the AST so far.

use super::{Scene, TOPIC};
use crate::tree::label::Label;
use crate::tree::{self, AbstractTree, Subject};
use base::{NodeId, Span, Tree, TreeBuilder, Visit, limits};
use bison::{Slot, Value};
use cfg::Symbol;
use languages::{Ast, Syntax};
use protocol::{Block, Item, Part, Target, TreeBlock};
use render::tidy::Gaps;

/// The most values that are drawn, from the top of the stack down.
const VALUES: usize = 8;

pub struct Forest {
    /// From the lowest up, each with what it is called.
    values: Vec<(String, Ast)>,
    /// Each node but the root is a node of one of those.
    tree: Tree<Option<(usize, NodeId)>>,
    is_whole: bool,
}

impl Forest {
    pub fn new(scene: Scene) -> Forest {
        let Scene { file, actions, syntax, .. } = scene;
        let evaluation = &actions.evaluation;
        let tells = |slot: &Slot| {
            let own = evaluation.value(slot.value);
            match slot.symbol {
                Symbol::Terminal(_) => syntax.symbol(own.anchor).spelling.is_none(),
                Symbol::Nonterminal(_) => own.value != Value::Unset,
            }
        };
        let mut slots = scene.step().into_iter().flat_map(|step| evaluation.stack_after(step));
        let top = slots.next().map(|slot| ("$$", slot.value));
        let is_end = scene.done == evaluation.steps.len();
        let top = evaluation.result().filter(|_| is_end).map(|it| ("result", it)).or(top);
        let below = slots.filter(tells).map(|slot| (file.grammar.name(slot.symbol), slot.value));
        let (mut values, mut size, mut is_whole) = (Vec::new(), 0, true);
        for (name, value) in top.into_iter().chain(below) {
            let has_room = values.len() < VALUES && size < limits::TREE_NODES;
            let Some(ast) = has_room.then(|| actions.ast_of(value, syntax).ok()).flatten() else {
                is_whole = false;
                break;
            };
            size += ast.tree.node_count();
            values.push((name.to_owned(), ast));
        }
        values.reverse();

        let mut nodes = TreeBuilder::with_capacity(size + 1);
        let mut open = vec![nodes.push(None)];
        for (index, (_, ast)) in values.iter().enumerate() {
            for visit in ast.tree.walk(NodeId::ROOT) {
                match visit {
                    Visit::Enter(node) => open.push(nodes.push(Some((index, node)))),
                    Visit::Leave(_) => drop(open.pop().map(|node| nodes.close(node))),
                }
            }
        }
        nodes.close(NodeId::ROOT);
        Forest { values, tree: nodes.finish(), is_whole }
    }

    /// It may be left over from another step.
    fn node(&self, target: Target) -> Option<NodeId> {
        let Target::Part(Part { topic: TOPIC, item: Item::Node(_, node) }) = target else {
            return None;
        };
        (node.index() < self.tree.node_count()).then_some(node)
    }

    /// The node of the parse tree that a node of this one was made for.
    pub fn anchor(&self, target: Target) -> Option<NodeId> {
        let (index, node) = self.tree[self.node(target)?]?;
        Some(self.values[index].1.tree[node].anchor)
    }

    pub fn block(&self, scene: Scene) -> Block {
        let Some(top) = self.tree.children(NodeId::ROOT).last() else {
            let why = if self.is_whole {
                "The AST grows here, from its leaves up."
            } else {
                "This value is too large to draw."
            };
            return Block::Nothing(why.to_owned());
        };
        let (desk, reading) = (scene.bench.desk, scene.bench.reading);
        let (request, wanted) = (desk.request, &desk.tree_request(TOPIC, 0));
        let drawing = tree::Scene {
            text: &reading.source,
            lines: &reading.lines,
            wanted,
            around: self.node(wanted.around).or(Some(top)),
            selected: self.node(request.selection).or(Some(top)),
            lit: self.node(request.hover.unwrap_or(request.selection)).or(Some(top)),
            is_lit: &|_| false,
            matches: &[],
        };
        let view = tree::forest_view(&Drawn { forest: self, syntax: scene.syntax }, &drawing);
        Block::Tree(TreeBlock { number: 0, name: "AST so far".to_owned(), view })
    }

    pub fn title(&self) -> &'static str {
        if self.is_whole { "AST so far" } else { "AST so far: the values at the top of the stack" }
    }
}

struct Drawn<'a> {
    forest: &'a Forest,
    syntax: Syntax<'a>,
}

impl Drawn<'_> {
    fn own(&self, node: NodeId) -> Option<(&str, AbstractTree<'_>, NodeId)> {
        let (index, node) = self.forest.tree[node]?;
        let (name, ast) = &self.forest.values[index];
        Some((name, AbstractTree { ast, syntax: self.syntax }, node))
    }
}

impl Subject for Drawn<'_> {
    type Node = Option<(usize, NodeId)>;
    const GAPS: Gaps = Gaps { between_boxes: 16, between_rows: 4 };

    fn tree(&self) -> &Tree<Self::Node> {
        &self.forest.tree
    }

    fn root(&self) -> NodeId {
        NodeId::ROOT
    }

    fn is_shown(&self, _: NodeId) -> bool {
        true
    }

    fn span(&self, node: NodeId) -> Span {
        self.own(node).map_or(Span::at(0), |(_, tree, node)| tree.span(node))
    }

    fn offset(&self, node: NodeId) -> u32 {
        self.span(node).start
    }

    fn label(&self, node: NodeId, most_chars: usize) -> Label {
        let Some((name, tree, node)) = self.own(node) else { return Label::default() };
        Label {
            field: (node == NodeId::ROOT).then(|| name.to_owned()),
            ..tree.label(node, most_chars)
        }
    }
}
