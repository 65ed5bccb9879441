//! A derivation with its tree, whether it is the input's or a student's own.

use super::names::Names;
use crate::board::{Desk, in_words};
use crate::reading::Reading;
use base::{LineIndex, NodeId, Span};
use cfg::{Derivation, Grammar, HandDerivation, Order, ParseTree, Symbol};
use protocol::{Item, Part, Target, Topic};

pub struct Course {
    pub tree: ParseTree,
    pub derivation: Derivation,
    /// `None` by hand.
    pub order: Option<Order>,
    /// The last form, its text, and each symbol's place in that.
    leaves: Vec<Symbol>,
    pub text: String,
    pub lines: LineIndex,
    spans: Vec<Span>,
    parents: Vec<NodeId>,
    /// For each node, in ascending order, its node in the parse tree. By hand there are none.
    parse_nodes: Vec<NodeId>,
}

impl Course {
    pub fn of_chosen_tree(reading: &Reading, order: Order) -> Result<Course, String> {
        let (language, parses) = reading.trees()?;
        let chosen = language.tree(parses, reading.chosen_tree()).map_err(|why| in_words(&why))?;
        let chosen = chosen.ok_or("This input has no derivation.")?;
        let tree = cfg::without_helpers(language.grammar(), &chosen.rules);
        let is_significant =
            |&node: &NodeId| chosen.parse.is_significant(node, reading.vocabulary());
        Ok(Course {
            derivation: Derivation::new(&tree, order),
            order: Some(order),
            leaves: parses.input.symbols.clone(),
            text: reading.source.clone(),
            lines: LineIndex::new(&reading.source),
            spans: parses.input.spans.clone(),
            parents: parents(&tree),
            parse_nodes: chosen.parse.tree.subtree(NodeId::ROOT).filter(is_significant).collect(),
            tree,
        })
    }

    pub fn by_hand(hand: &HandDerivation, names: Names) -> Course {
        let (tree, derivation) = hand.history();
        let (mut text, mut spans) = (String::new(), Vec::new());
        for &symbol in hand.form() {
            let start = text.len();
            text += &names.of(symbol);
            spans.push((start..text.len()).into());
            text.push(' ');
        }
        let (leaves, lines, parents) =
            (hand.form().to_vec(), LineIndex::new(&text), parents(&tree));
        Course {
            tree,
            derivation,
            order: None,
            leaves,
            text,
            lines,
            spans,
            parents,
            parse_nodes: Vec::new(),
        }
    }

    /// How many steps are shown.
    pub fn step(&self, desk: Desk) -> usize {
        let last = self.derivation.steps().len();
        self.order.and(desk.step(Topic::Derivation)).map_or(last, |step| step.min(last))
    }

    pub fn symbol(&self, node: NodeId, grammar: &Grammar) -> Symbol {
        self.tree[node].symbol(grammar, &self.leaves)
    }

    pub fn span(&self, node: NodeId) -> Span {
        let cfg::Node { start, end, .. } = self.tree[node];
        let last = end.checked_sub(1).map_or(Span::at(0), |last| self.spans[last as usize]);
        if start < end { self.spans[start as usize].join(last) } else { Span::at(last.end) }
    }

    pub fn has_appeared(&self, node: NodeId, step: usize) -> bool {
        node == NodeId::ROOT || self.derivation.has_expanded(self.parents[node.index()], step)
    }

    /// What a node is to the other views.
    pub fn target(&self, node: NodeId) -> Option<Target> {
        self.parse_nodes.get(node.index()).copied().map(Target::ParseNode)
    }

    pub fn of_parse_node(&self, node: NodeId) -> Option<NodeId> {
        self.parse_nodes.binary_search(&node).ok().map(|index| NodeId(index as u32))
    }

    /// The node, if a target is one of this view's.
    pub fn node_of(&self, target: Target, step: usize) -> Option<NodeId> {
        let Target::Part(Part { topic: Topic::Derivation, item }) = target else { return None };
        match item {
            Item::Node(_, node) => Some(node).filter(|it| it.index() < self.tree.node_count()),
            Item::Step => Some(
                step.checked_sub(1).map_or(NodeId::ROOT, |it| self.derivation.steps()[it].node),
            ),
            _ => None,
        }
    }
}

fn parents(tree: &ParseTree) -> Vec<NodeId> {
    let mut parents = vec![NodeId::ROOT; tree.node_count()];
    for parent in tree.subtree(NodeId::ROOT) {
        tree.children(parent).for_each(|child| parents[child.index()] = parent);
    }
    parents
}
