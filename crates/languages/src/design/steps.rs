//! The parse tree turning into the AST, one kind of change at a time.
//!
//! What each step takes away is read off the real AST, so the steps are the same for every language.

use crate::ast::{Ast, Syntax};
use base::syntax::Category;
use base::{NodeId, Span, Tree, TreeBuilder, Visit};
use rustc_hash::FxHashSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Step {
    ParseTree,
    DropPunctuation,
    DropEmpty,
    CollapseChains,
    FlattenLists,
    LiftOperators,
    Ast,
}

impl Step {
    pub const fn sentence(self) -> &'static str {
        match self {
            Step::ParseTree => {
                "The parse tree has a leaf for every token, and a node for every rule that was used."
            }
            Step::DropPunctuation => {
                "Drop the punctuation and keywords that say nothing more than the tree's shape does."
            }
            Step::DropEmpty => "Drop the rules that have nothing in them.",
            Step::CollapseChains => {
                "Replace each rule that only passes on one child by that child."
            }
            Step::FlattenLists => {
                "Flatten the rules that only hold part of a list or phrase, so that its items stand side by side."
            }
            Step::LiftOperators => {
                "Lift each operator, keyword or name that heads a phrase, to be the parent of the phrase's parts."
            }
            Step::Ast => "Name each node by its kind, and this is the AST.",
        }
    }
}

/// Which tree a node is to be drawn as a node of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shown {
    Parse(NodeId),
    Ast(NodeId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StepNode {
    pub shown: Shown,
    /// The next step takes it away.
    pub is_leaving: bool,
}

pub struct Steps {
    steps: Vec<Step>,
    /// For each node of the parse tree, the first step that is without it.
    gone_at: Vec<Step>,
}

/// The first of the tokens that stay, and the one after the last, counted among those.
type Stretch = (usize, usize);

impl Steps {
    pub fn new(ast: &Ast, syntax: Syntax<'_>) -> Steps {
        let tree = &syntax.parse.tree;
        let is_token = |node: NodeId| syntax.symbol(node).category().is_some();
        let mut gone_at = vec![Step::ParseTree; tree.node_count()];
        gone_at[0] = Step::Ast;
        for node in tree.subtree(NodeId::ROOT) {
            if gone_at[node.index()] == Step::Ast && !is_token(node) {
                syntax.parts(node).for_each(|part| gone_at[part.index()] = Step::Ast);
            }
        }
        let (mut is_anchor, mut is_parent) =
            (vec![false; tree.node_count()], vec![false; tree.node_count()]);
        for node in ast.tree.subtree(NodeId::ROOT) {
            let anchor = ast.tree[node].anchor;
            is_parent[anchor.index()] |= !ast.tree.is_leaf(node);
            is_anchor[anchor.index()] = true;
            // A leaf keeps all its text, as a rule that spells a word does.
            if ast.tree.is_leaf(node)
                && !is_token(anchor)
                && ast.describe(node, syntax).detail.is_some()
            {
                let inside = tree.subtree(anchor).filter(|&inner| {
                    is_token(inner) && ast.tree[node].span.covers(tree[inner].span)
                });
                inside.for_each(|token| is_anchor[token.index()] = true);
            }
        }

        let (mut kept, mut starts) =
            (Vec::<Span>::new(), Vec::with_capacity(tree.node_count() + 1));
        for node in tree.subtree(NodeId::ROOT) {
            starts.push(kept.len());
            if gone_at[node.index()] == Step::Ast && is_token(node) {
                let is_value = matches!(
                    syntax.symbol(node).category(),
                    Some(Category::Name | Category::Number | Category::String)
                );
                match is_anchor[node.index()] || is_value || node == NodeId::ROOT {
                    true => kept.push(tree[node].span),
                    false => gone_at[node.index()] = Step::DropPunctuation,
                }
            }
        }
        starts.push(kept.len());
        let stretch = |span: Span| -> Stretch {
            (
                kept.partition_point(|token| token.start < span.start),
                kept.partition_point(|token| token.end <= span.end),
            )
        };
        let phrases: FxHashSet<Stretch> =
            ast.tree.subtree(NodeId::ROOT).map(|node| stretch(ast.tree[node].span)).collect();
        // The root once the chains are collapsed.
        let mut top = NodeId::ROOT;
        for node in tree.subtree(NodeId::ROOT).rev().filter(|&node| !is_token(node)) {
            if gone_at[node.index()] != Step::Ast {
                continue;
            }
            let left = tree
                .children(node)
                .filter(|child| gone_at[child.index()] > Step::DropEmpty)
                .take(2)
                .count();
            let own = (starts[node.index()], starts[node.index() + tree.subtree(node).len()]);
            gone_at[node.index()] = match left {
                0 if !is_anchor[node.index()] && node != NodeId::ROOT => Step::DropEmpty,
                1 if !is_parent[node.index()] => Step::CollapseChains,
                2 if !is_anchor[node.index()] && !phrases.contains(&own) => Step::FlattenLists,
                _ if is_anchor[node.index()] => Step::Ast,
                _ => Step::LiftOperators,
            };
            if gone_at[node.index()] > Step::CollapseChains {
                top = node;
            }
        }
        // A tree keeps one root.
        if gone_at[top.index()] == Step::FlattenLists {
            gone_at[top.index()] = Step::LiftOperators;
        }

        let has_heads =
            tree.subtree(NodeId::ROOT).any(|node| is_parent[node.index()] && is_token(node));
        let changes =
            [Step::DropPunctuation, Step::DropEmpty, Step::CollapseChains, Step::FlattenLists];
        let changes = changes
            .into_iter()
            .filter(|step| gone_at.contains(step))
            .chain(has_heads.then_some(Step::LiftOperators));
        Steps {
            steps: [Step::ParseTree].into_iter().chain(changes).chain([Step::Ast]).collect(),
            gone_at,
        }
    }

    /// Those that change this tree, from [`Step::ParseTree`] to [`Step::Ast`].
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The tree after `step`. It has no whitespace, and nothing that a repair skipped.
    pub fn tree(&self, step: Step, ast: &Ast, syntax: Syntax<'_>) -> Tree<StepNode> {
        let next = self.steps.iter().copied().find(|&later| later > step && later != Step::Ast);
        let staying = |shown| Some(StepNode { shown, is_leaving: false });
        match step {
            Step::Ast => filtered(&ast.tree, |node| staying(Shown::Ast(node))),
            Step::LiftOperators => filtered(&ast.tree, |node| {
                let anchor = ast.tree[node].anchor;
                let mut parts = syntax.parts(anchor);
                let only = parts.next().filter(|_| {
                    self.gone_at[anchor.index()] == Step::CollapseChains && parts.next().is_none()
                });
                staying(Shown::Parse(only.unwrap_or(anchor)))
            }),
            _ => filtered(&syntax.parse.tree, |node| {
                let gone_at = self.gone_at[node.index()];
                (gone_at > step).then_some(StepNode {
                    shown: Shown::Parse(node),
                    is_leaving: Some(gone_at) == next,
                })
            }),
        }
    }
}

/// The children of a node that is left out take its place.
fn filtered<T>(tree: &Tree<T>, kept: impl Fn(NodeId) -> Option<StepNode>) -> Tree<StepNode> {
    let (mut built, mut open) = (TreeBuilder::default(), Vec::new());
    for visit in tree.walk(NodeId::ROOT) {
        match visit {
            Visit::Enter(node) => open.push(kept(node).map(|node| built.push(node))),
            _ => drop(open.pop().flatten().map(|node| built.close(node))),
        }
    }
    built.finish()
}
