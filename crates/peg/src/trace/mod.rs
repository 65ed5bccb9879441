//! A parse as its attempts and backtracks, noted while the machine runs.
//!
//! A token is one attempt, and whitespace is skipped without a step. Nodes and open rules are linked
//! to those before them, so a step holds its whole stack and tree in two numbers.

mod recorder;
mod wording;

pub(crate) use recorder::record;
pub use wording::Narrator;

use crate::grammar::RuleId;
use base::syntax::{Mark, SiteId, SyntaxNode};
use base::{NodeId, Span, Tree, TreeBuilder};

pub struct Trace {
    /// There is at least one, and the last is an [`Action::End`].
    pub steps: Vec<Step>,
    nodes: Vec<Node>,
    calls: Vec<OpenRule>,
}

#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub action: Action,
    /// What is tried instead, where a failure gives back nothing and so needs no step of its own.
    pub then: Option<Resumption>,
    /// In the grammar's text.
    pub place: Span,
    /// What was matched or is given back. It is empty where nothing is.
    pub text: Span,
    /// Where the remaining input starts, before the action.
    pub pos: u32,
    call: Option<u32>,
    last_node: Option<u32>,
    /// The nodes from this one on are thrown away after the step.
    first_lost: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Enter(RuleId),
    Finish(RuleId),
    Abandon(RuleId),
    /// Of a terminal or a token.
    Match,
    Mismatch,
    /// Into `&` or `!`.
    LookAhead,
    /// What follows `&` or `!` matched.
    Seen {
        is_wanted: bool,
    },
    Backtrack(Resumption),
    End(Ending),
}

/// Where a parse goes on after a failure. Each has its place in the grammar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resumption {
    Alternative(Span),
    Without(Span),
    AfterRounds(Span),
    AfterNot(Span),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Accepted,
    /// With the farthest place at which a token failed.
    Rejected(u32),
    /// The parse goes on, past the steps that are kept.
    Cut,
}

/// A node of the tree at one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grown {
    /// It is marked as skipped if the step throws it away. An open rule's text ends where the parse is.
    pub node: SyntaxNode,
    /// The step that made it.
    pub step: u32,
}

struct Node {
    site: SiteId,
    span: Span,
    made: u32,
    /// The step at which its text was complete.
    finished: u32,
    depth: u32,
    /// The node before it in preorder.
    previous: Option<u32>,
}

struct OpenRule {
    rule: RuleId,
    outer: Option<u32>,
}

impl Step {
    /// Whether it gives back input after a failure.
    pub fn is_backtrack(&self) -> bool {
        matches!(self.action, Action::Backtrack(_) | Action::Abandon(_)) && !self.text.is_empty()
    }
}

impl Trace {
    pub fn ending(&self) -> Ending {
        match self.steps.last().map(|step| step.action) {
            Some(Action::End(ending)) => ending,
            _ => Ending::Cut,
        }
    }

    /// The last attempt at the place where a rejected input has its error.
    pub fn error_step(&self) -> Option<usize> {
        let Ending::Rejected(farthest) = self.ending() else { return None };
        let mut failures = self.steps.iter();
        failures.rposition(|step| step.action == Action::Mismatch && step.pos == farthest)
    }

    /// The last step that matches the text just before `offset`.
    pub fn step_before(&self, offset: u32) -> Option<usize> {
        let reads = |text: Span| text.start < offset && offset <= text.end;
        self.steps.iter().rposition(|step| step.action == Action::Match && reads(step.text))
    }

    /// Innermost first.
    pub fn open_rules(&self, step: usize) -> impl Iterator<Item = RuleId> {
        std::iter::successors(self.steps[step].call, |&call| self.calls[call as usize].outer)
            .map(|call| self.calls[call as usize].rule)
    }

    /// Tokens are its leaves. It has no whitespace, and no silent rule but as the root.
    pub fn tree(&self, step: usize) -> Tree<Grown> {
        let Step { last_node, first_lost, pos, text, .. } = self.steps[step];
        let backwards = std::iter::successors(last_node, |&it| self.nodes[it as usize].previous);
        let (mut tree, mut open) = (TreeBuilder::default(), Vec::<NodeId>::new());
        for index in Vec::from_iter(backwards).into_iter().rev() {
            let Node { site, mut span, made, finished, depth, .. } = self.nodes[index as usize];
            for closed in open.drain(depth as usize..) {
                tree.close(closed);
            }
            if finished as usize > step {
                span.end = pos.max(text.end).max(span.start);
            }
            let mark = if index >= first_lost { Mark::Skipped } else { Mark::Typed };
            open.push(tree.push(Grown { node: SyntaxNode { span, site, mark }, step: made }));
        }
        for closed in open {
            tree.close(closed);
        }
        tree.finish()
    }
}
