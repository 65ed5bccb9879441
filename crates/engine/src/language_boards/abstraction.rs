//! The parse tree turning into the AST.

use super::bench::Bench;
use super::link::Link;
use crate::focus::Spot;
use crate::tree::label::Label;
use crate::tree::{AbstractTree, ParseTree, Subject};
use base::syntax::Mark;
use base::words::counted;
use base::{NodeId, Span, Tree};
use languages::design::{Shown, Step, StepNode, Steps};
use protocol::{Board, Target, TreeOptions};
use render::tidy::Gaps;

const TITLE: &str = "Parse tree to AST";
const HELP: &str = "What a compiler leaves out of the parse tree, one kind of change at a time. \
                    A node that is struck through goes in the next step.";

/// It holds for one reading.
#[derive(Default)]
pub struct Abstraction {
    steps: Option<Steps>,
    tree: Option<(Step, Tree<StepNode>)>,
}

impl Abstraction {
    pub fn board(&mut self, bench: Bench, link: &mut Link) -> Result<Board, String> {
        let (ast, syntax) = bench.ast()?;
        let steps = self.steps.get_or_insert_with(|| Steps::new(ast, syntax));
        let last = steps.steps().len() - 1;
        let index = bench.desk.step(bench.topic).unwrap_or(0).min(last);
        let step = steps.steps()[index];
        self.tree.take_if(|known| known.0 != step);
        let tree = &self.tree.get_or_insert_with(|| (step, steps.tree(step, ast, syntax))).1;

        // A silent start rule gives way to its only rule, as in the parse tree.
        let is_root_hidden = tree[NodeId::ROOT].shown == Shown::Parse(NodeId::ROOT)
            && syntax.parse.shown_root(syntax.vocabulary) != NodeId::ROOT
            && step < Step::LiftOperators
            && tree.children(NodeId::ROOT).count() == 1;
        let subject = Between {
            tree,
            root: NodeId(is_root_hidden.into()),
            has_ast_shape: step >= Step::LiftOperators,
            parse: ParseTree::new(syntax, TreeOptions::default())
                .with_epsilons(bench.reading.context_free().is_some()),
            ast: AbstractTree { ast, syntax },
        };
        let (target_of, node_of) =
            (|node| subject.target_of(node), |spot: &Spot| subject.node_of(spot));
        let (block, _) = bench.linked_tree(&subject, TITLE, link, target_of, node_of);
        let mut sentence = step.sentence().to_owned();
        if tree.subtree(subject.root).any(|node| tree[node].is_leaving) {
            sentence += " What is struck through goes next.";
        }
        Ok(Board {
            title: TITLE.to_owned(),
            subtitle: counted(tree.subtree(subject.root).len(), "node"),
            help: HELP.to_owned(),
            steps: Some(protocol::Steps { step: index as u32, last: last as u32 }),
            rows: bench.repaired().into_iter().chain([vec![block]]).collect(),
            sentence,
            ..Board::default()
        })
    }
}

struct Between<'a> {
    tree: &'a Tree<StepNode>,
    root: NodeId,
    /// Its nodes then have the ids of the AST's.
    has_ast_shape: bool,
    parse: ParseTree<'a>,
    ast: AbstractTree<'a>,
}

impl Between<'_> {
    fn target_of(&self, node: NodeId) -> Target {
        match self.tree[node].shown {
            Shown::Parse(own) if !self.has_ast_shape => Target::ParseNode(own),
            _ => Target::AstNode(node),
        }
    }

    fn node_of(&self, spot: &Spot) -> Option<NodeId> {
        if self.has_ast_shape {
            return spot.ast_node;
        }
        let wanted = Shown::Parse(spot.parse_node?);
        self.tree.subtree(NodeId::ROOT).find(|&node| self.tree[node].shown == wanted)
    }
}

impl Subject for Between<'_> {
    type Node = StepNode;
    const GAPS: Gaps = ParseTree::GAPS;

    fn tree(&self) -> &Tree<StepNode> {
        self.tree
    }

    fn root(&self) -> NodeId {
        self.root
    }

    fn is_empty_rule(&self, node: NodeId) -> bool {
        let Target::ParseNode(own) = self.target_of(node) else { return false };
        self.parse.children(own).next().is_none() && self.parse.is_empty_rule(own)
    }

    fn span(&self, node: NodeId) -> Span {
        match self.target_of(node) {
            Target::ParseNode(own) => self.parse.span(own),
            _ => self.ast.span(node),
        }
    }

    fn offset(&self, node: NodeId) -> u32 {
        self.span(node).start
    }

    fn label(&self, node: NodeId, most_chars: usize) -> Label {
        let StepNode { shown, is_leaving } = self.tree[node];
        let label = match shown {
            Shown::Parse(own) => self.parse.label(own, most_chars),
            Shown::Ast(own) => self.ast.label(own, most_chars),
        };
        Label { mark: if is_leaving { Some(Mark::Skipped) } else { label.mark }, ..label }
    }
}
