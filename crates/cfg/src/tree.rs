//! Parse trees, and where two of them differ.

use crate::{Grammar, RuleId, Symbol};
use base::{NodeId, Tree, TreeBuilder, Visit};

/// A node over the tokens `start..end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node {
    /// None for a leaf, which is the symbol of the input at `start`. An empty rule has no children.
    pub rule: Option<RuleId>,
    pub start: u32,
    pub end: u32,
}

impl Node {
    pub fn symbol(self, grammar: &Grammar, input: &[Symbol]) -> Symbol {
        match self.rule {
            Some(rule) => Symbol::Nonterminal(grammar[rule].left),
            None => input[self.start as usize],
        }
    }
}

pub type ParseTree = Tree<Node>;

fn is_shown(grammar: &Grammar, tree: &ParseTree, node: NodeId) -> bool {
    node == NodeId::ROOT
        || tree[node].rule.is_none_or(|rule| !grammar[grammar[rule].left].is_helper)
}

/// The tree that students see: the children of an EBNF helper take its place.
pub fn without_helpers(grammar: &Grammar, tree: &ParseTree) -> ParseTree {
    let mut shown = TreeBuilder::with_capacity(tree.node_count());
    let mut open = Vec::new();
    for visit in tree.walk(NodeId::ROOT) {
        match visit {
            Visit::Enter(node) => {
                open.push(is_shown(grammar, tree, node).then(|| shown.push(tree[node])))
            }
            Visit::Leave(_) => {
                if let Some(node) = open.pop().flatten() {
                    shown.close(node);
                }
            }
        }
    }
    shown.finish()
}

/// The first node, in preorder, that two trees expand differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Difference {
    /// In both trees, once they are [`without_helpers`].
    pub node: NodeId,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The node has other children, or they divide its tokens differently.
    Children,
    /// The trees look the same: these two rules give the node the same children.
    TwinRules(RuleId, RuleId),
    /// The trees look the same: the repetitions and options of this rule match in two ways.
    Helpers(RuleId),
}

/// For two trees of one forest, with their helpers. What can be seen goes before what cannot.
pub fn first_difference(
    grammar: &Grammar,
    first: &ParseTree,
    second: &ParseTree,
) -> Option<Difference> {
    let (one, other) = (without_helpers(grammar, first), without_helpers(grammar, second));
    let look = |node: Node| (node.rule.map(|rule| grammar[rule].left), node.start, node.end);
    if let Some(node) = first_unlike(&one, &other, look) {
        return Some(Difference { node, cause: Cause::Children });
    }
    if let Some(node) = one.subtree(NodeId::ROOT).find(|&node| one[node] != other[node]) {
        return Some(Difference {
            node,
            cause: Cause::TwinRules(one[node].rule?, other[node].rule?),
        });
    }
    let hidden = first_unlike(first, second, |node| node)?;
    let owner = first.path_to(hidden).into_iter().rfind(|&node| is_shown(grammar, first, node))?;
    let shown_before = (0..owner.0).filter(|&node| is_shown(grammar, first, NodeId(node)));
    Some(Difference {
        node: NodeId(shown_before.count() as u32),
        cause: Cause::Helpers(first[owner].rule?),
    })
}

fn first_unlike<T: Eq>(
    one: &ParseTree,
    other: &ParseTree,
    look: impl Fn(Node) -> T,
) -> Option<NodeId> {
    let mut nodes = one.subtree(NodeId::ROOT).take(other.node_count());
    nodes.find(|&node| {
        let children = one.children(node).map(|child| look(one[child]));
        children.ne(other.children(node).map(|child| look(other[child])))
    })
}
