//! The predictive and the shift-reduce parser, step by step.
//!
//! Each entry of a stack is a node of the growing tree, and knows the entry below it. So a step
//! keeps only the top, and any step's stack and trees can be read alone.

mod predictive;
mod shift_reduce;

use crate::tree::Sketch;
use crate::{Action, Analysis, Label, Lookahead, Method, Node, State, TooLarge};
use base::{Tree, limits};
use cfg::{NonterminalId, RuleId, TerminalId};

/// A cell of the LL(1) table or of ACTION.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Ll(NonterminalId, Lookahead),
    Lr(State, Lookahead),
}

impl Cell {
    pub const fn lookahead(self) -> Lookahead {
        match self {
            Cell::Ll(_, lookahead) | Cell::Lr(_, lookahead) => lookahead,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Expand(RuleId),
    Match,
    Shift(State),
    /// The next step has the state that GOTO gave on top.
    Reduce(RuleId),
    Accept,
}

impl From<Action> for Move {
    fn from(action: Action) -> Move {
        match action {
            Action::Shift(state) => Move::Shift(state),
            Action::Reduce(rule) => Move::Reduce(rule),
            Action::Accept => Move::Accept,
        }
    }
}

/// A row: the parser's stack and input, and what it does next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TraceStep {
    /// The terminals read so far. It is one more than the input has once the end marker is shifted.
    pub position: u32,
    /// Nothing where a predictive parser has a terminal on top.
    pub cell: Option<Cell>,
    /// Nothing in a last step that does not accept.
    pub made: Option<Move>,
    /// The cell has a conflict, and the move is the student's.
    pub is_chosen: bool,
    top: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    Accepted,
    Error {
        expected: Vec<Lookahead>,
    },
    /// To go on, trace again with one more choice: an index into `options`.
    Conflict {
        options: Vec<Move>,
    },
    /// The table would have it reduce for ever.
    Loop,
    PastLimit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StackEntry {
    /// Nothing under the start state.
    pub label: Option<Label>,
    /// Nothing in a predictive parser.
    pub state: Option<State>,
}

#[derive(Clone, Debug)]
pub struct Trace {
    pub method: Method,
    pub input: Vec<TerminalId>,
    /// Text after `input` that is no terminal, at which the parser stops.
    pub stray: Option<String>,
    /// At least one. The outcome is that of the last.
    pub steps: Vec<TraceStep>,
    pub outcome: Outcome,
    sketch: Sketch,
    /// For each node, the one below it on the stack, and its state.
    links: Vec<(Option<u32>, Option<State>)>,
}

impl Analysis {
    /// At each conflict the parser takes the next of `choices`, and stops when there is none.
    pub fn trace(
        &self,
        method: Method,
        input: &[TerminalId],
        choices: &[usize],
    ) -> Result<Trace, TooLarge> {
        self.trace_up_to(method, input, None, choices)
    }

    /// The same, where `input` may be followed by [`Trace::stray`] and not by the end.
    pub fn trace_up_to(
        &self,
        method: Method,
        input: &[TerminalId],
        stray: Option<String>,
        choices: &[usize],
    ) -> Result<Trace, TooLarge> {
        let mut trace = Trace {
            method,
            input: input.to_vec(),
            stray,
            steps: Vec::new(),
            outcome: Outcome::PastLimit,
            sketch: Sketch::default(),
            links: Vec::new(),
        };
        let choices = &mut choices.iter().copied();
        let stopped = match method {
            Method::Ll1 => predictive::run(&mut trace, self.grammar(), self.ll()?, choices),
            Method::Lr(method) => {
                shift_reduce::run(&mut trace, self.grammar(), self.lr(method)?, choices)
            }
        };
        let Err(outcome) = stopped;
        Ok(Trace { outcome, ..trace })
    }
}

impl Trace {
    /// The stack at a step, from the top down.
    pub fn stack(&self, step: usize) -> impl Iterator<Item = StackEntry> {
        let bottom = match self.method {
            Method::Ll1 => StackEntry { label: Some(Label::End), state: None },
            Method::Lr(_) => StackEntry { label: None, state: Some(State::START) },
        };
        let entry = |node: u32| StackEntry {
            label: Some(self.sketch.nodes[node as usize].label),
            state: self.links[node as usize].1,
        };
        self.down_from(self.steps[step].top).map(entry).chain([bottom])
    }

    /// The input that is unread at a step, with the end marker unless stray text comes first.
    pub fn remaining(&self, analysis: &Analysis, step: usize) -> impl Iterator<Item = Lookahead> {
        let grammar = analysis.grammar();
        let positions = self.steps[step].position as usize
            ..self.input.len() + usize::from(self.stray.is_none());
        positions.map(move |position| Lookahead::at(grammar, &self.input, position))
    }

    /// What has grown once that many steps are done: one tree from the top, or a row of trees from below.
    pub fn trees_at(&self, done: usize) -> Vec<Tree<Node>> {
        let mut roots = match self.method {
            Method::Ll1 => vec![0],
            Method::Lr(_) => {
                self.down_from(self.steps[done.min(self.steps.len() - 1)].top).collect()
            }
        };
        roots.reverse();
        roots.into_iter().map(|root| self.sketch.tree(root, done, |_, _| ())).collect()
    }

    fn down_from(&self, top: Option<u32>) -> impl Iterator<Item = u32> {
        std::iter::successors(top, |&node| self.links[node as usize].0)
    }

    fn push(&mut self, label: Label, below: Option<u32>, state: Option<State>) -> u32 {
        self.links.push((below, state));
        self.sketch.add(label)
    }

    /// Marks a node as the work of the latest step.
    fn stamp(&mut self, node: u32) {
        self.sketch.nodes[node as usize].step = Some(self.steps.len() as u32 - 1);
    }

    /// Adds a step, whose move is still to be picked.
    fn begin(&mut self, top: Option<u32>, position: usize, cell: Option<Cell>) {
        self.steps.push(TraceStep {
            position: position as u32,
            cell,
            made: None,
            is_chosen: false,
            top,
        });
    }

    /// Gives the latest step its move, and returns the index of that among `options`.
    fn pick(
        &mut self,
        options: Vec<Move>,
        choices: &mut impl Iterator<Item = usize>,
        expected: impl FnOnce() -> Vec<Lookahead>,
    ) -> Result<usize, Outcome> {
        if self.steps.len() > limits::TRACE_STEPS || self.links.len() > limits::TREE_NODES {
            return Err(Outcome::PastLimit);
        }
        if let Some(step) = self.steps.last_mut()
            && self.stray.is_some()
            && step.position as usize == self.input.len()
        {
            step.cell = None;
            return Err(Outcome::Error { expected: expected() });
        }
        let picked = match options.len() {
            0 => return Err(Outcome::Error { expected: expected() }),
            1 => 0,
            count => match choices.next().filter(|&choice| choice < count) {
                Some(choice) => choice,
                None => return Err(Outcome::Conflict { options }),
            },
        };
        if let Some(step) = self.steps.last_mut() {
            (step.made, step.is_chosen) = (Some(options[picked]), options.len() > 1);
        }
        Ok(picked)
    }
}
