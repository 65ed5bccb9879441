//! Runs a [`Program`] over a text. All its state is in vectors, so it nests as deep as the limit
//! says, and a repair can copy it in mid-parse to try one edit after another.

mod memo;
mod pushed;
mod terminals;
mod trail;

pub use memo::{DEFERRED, Deferred, Memo};
pub use pushed::{Pushed, StackId};
pub use trail::Trail;

use crate::program::{Call, Instr, NO_GUARD, Op, Pc, Program};
use base::syntax::{Mark, SiteId, SyntaxNode, Token};
use base::{Budget, NodeId, Span, TreeBuilder, limits};

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Matched { end: u32 },
    Failed,
    Paused,
}

/// Why a run was given up, and how far it had come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    OutOfSteps(u32),
    TooDeep(u32),
    TooManyNodes(u32),
    /// A repetition matched without reading anything, which pest's checks miss where the stack is used.
    Endless(u32),
    EmptyStack(u32),
}

/// What to do on coming to a place in the text.
#[derive(Clone, Copy)]
pub enum Watch {
    Nothing,
    Pause(u32),
    /// Every token fails there, and is noted: that finds all that could have come next.
    Wall(u32),
}

/// A token that was tried at the wall.
pub struct Attempt {
    pub pc: Pc,
    /// The calls that were open, outermost first, each with where it started.
    pub calls: Vec<(Pc, u32)>,
    pub stack: StackId,
}

/// An open call, choice, round or predicate. The instruction at `pc` tells which.
#[derive(Clone, Copy)]
struct Frame {
    pc: Pc,
    pos: u32,
    nodes: u32,
    stack: StackId,
    steps: u32,
}

/// Where a parse has got to.
#[derive(Clone, Default)]
pub struct State {
    pc: Pc,
    pub pos: u32,
    stack: StackId,
    frames: Vec<Frame>,
    /// The farthest place at which a token failed.
    pub farthest: u32,
    pub trail: Trail,
}

impl State {
    /// About to run the call at `pc`.
    pub fn new(pc: Pc, pos: u32, stack: StackId) -> State {
        State { pc, pos, stack, farthest: pos, ..State::default() }
    }

    /// The same without allocating, for a caller that makes many short runs.
    pub fn restart(&mut self, pc: Pc, pos: u32) {
        (self.pc, self.pos, self.stack) = (pc, pos, StackId::default());
        self.frames.clear();
    }

    pub fn depth(&self) -> usize {
        self.frames.len()
    }
}

pub struct Machine<'a> {
    program: &'a Program,
    /// Where `SOI` matches.
    origin: u32,
    pub budget: Budget,
    pub memo: Memo,
    pub pushed: Pushed,
    /// The tree so far, if one is wanted.
    pub nodes: Option<TreeBuilder<SyntaxNode>>,
    pub attempts: Vec<Attempt>,
    steps: u32,
}

/// The budget and the size of the tree are looked at once in this many steps.
const STEPS_PER_CHECK: u32 = 4096;

impl<'a> Machine<'a> {
    pub fn new(program: &'a Program, origin: u32, budget: Budget) -> Machine<'a> {
        let (memo, pushed) = (Memo::default(), Pushed::default());
        Machine {
            program,
            origin,
            budget,
            memo,
            pushed,
            nodes: None,
            attempts: Vec::new(),
            steps: 0,
        }
    }

    pub fn run(&mut self, state: &mut State, text: &str, watch: Watch) -> Result<Outcome, Halt> {
        let program = self.program;
        let bytes = text.as_bytes();
        let watched = match watch {
            Watch::Nothing => u32::MAX,
            Watch::Pause(at) | Watch::Wall(at) => at,
        };
        let passes = |guard: u32, pos: u32| {
            guard == NO_GUARD
                || pos >= watched
                || bytes
                    .get(pos as usize)
                    .is_some_and(|&byte| program.guards[guard as usize].contains(byte))
        };
        let (mut pc, mut pos) = (state.pc, state.pos);
        let mut charged = self.steps;
        let outcome = 'run: loop {
            self.steps = self.steps.wrapping_add(1);
            let Op { instr, is_blamed, .. } = program.code[pc as usize];
            let next: Option<Pc> = 'step: {
                if pos >= watched && is_blamed {
                    match (watch, instr) {
                        (Watch::Pause(_), _) => break 'run Outcome::Paused,
                        (_, Instr::Ahead { after } | Instr::NotAhead { after }) => {
                            break 'step Some(after);
                        }
                        _ if program.token_at(pc).is_some() => {
                            self.note_attempt(state, pc, pos == watched);
                            break 'step None;
                        }
                        _ => {}
                    }
                }
                match instr {
                    Instr::Match(matcher) => {
                        self.read(matcher, text, pos, &mut state.stack)?.map(|end| {
                            pos = end;
                            pc + 1
                        })
                    }
                    Instr::Token(matcher, site) => {
                        self.read(matcher, text, pos, &mut state.stack)?.map(|end| {
                            let span = Span::new(std::mem::replace(&mut pos, end), end);
                            if !span.is_empty() || program.vocabulary[site].is_named_node {
                                self.push_node(site, span);
                            }
                            self.note_token(state, is_blamed, site, span);
                            pc + 1
                        })
                    }
                    Instr::Run(class) => {
                        pos = self.read_run(class, text, pos);
                        Some(pc + 1)
                    }
                    Instr::Skip { done } => {
                        pos = self.skip_spaces(bytes, pos);
                        let has_more = bytes
                            .get(pos as usize)
                            .is_some_and(|&byte| program.other_trivia.contains(byte));
                        Some(if has_more { pc + 1 } else { done })
                    }
                    Instr::Call(call) => {
                        let call = &program.calls[call as usize];
                        if !passes(call.guard, pos) {
                            break 'step None;
                        }
                        self.check_limits(state, &mut charged, pos)?;
                        if let Some(known) = self.recall(state, pc, call, pos) {
                            break 'step known.map(|end| {
                                pos = end;
                                pc + 1
                            });
                        }
                        self.open(state, pc, pos);
                        if let Some(site) = call.site {
                            self.push_node(site, Span::at(pos));
                        }
                        Some(call.target)
                    }
                    Instr::Return => {
                        let frame = Machine::close(state);
                        self.finish_call(state, frame, pos);
                        if state.frames.is_empty() {
                            break 'run Outcome::Matched { end: pos };
                        }
                        Some(frame.pc + 1)
                    }
                    Instr::Choice { guard, otherwise } if !passes(guard, pos) => {
                        state.blame(is_blamed, pos);
                        Some(otherwise)
                    }
                    Instr::Choice { .. }
                    | Instr::Once
                    | Instr::Ahead { .. }
                    | Instr::NotAhead { .. }
                    | Instr::PushStart => {
                        self.open(state, pc, pos);
                        Some(pc + 1)
                    }
                    Instr::Guard(guard) => passes(guard, pos).then_some(pc + 1),
                    Instr::Commit { to } => {
                        state.frames.pop();
                        Some(to)
                    }
                    Instr::Jump { to } => Some(to),
                    Instr::Loop { again } => {
                        let round = Machine::close(state);
                        if round.pc == pc && round.pos == pos && round.stack == state.stack {
                            return Err(Halt::Endless(pos));
                        }
                        self.check_limits(state, &mut charged, pos)?;
                        self.open(state, pc, pos);
                        Some(again)
                    }
                    Instr::AheadEnd | Instr::NotAheadEnd => {
                        let frame = Machine::close(state);
                        pos = self.go_back(state, frame);
                        matches!(instr, Instr::AheadEnd).then_some(pc + 1)
                    }
                    Instr::PushEnd => {
                        let start = Machine::close(state).pos;
                        state.stack = self.pushed.push_span(state.stack, Span::new(start, pos));
                        Some(pc + 1)
                    }
                }
            };
            (pc, pos) = match next {
                Some(next) => (next, pos),
                None => {
                    state.blame(is_blamed, pos);
                    let Some(resumed) = self.backtrack(state) else { break Outcome::Failed };
                    resumed
                }
            };
        };
        (state.pc, state.pos) = (pc, pos);
        self.charge(&mut charged, pos)?;
        Ok(outcome)
    }

    #[inline]
    fn check_limits(&mut self, state: &State, charged: &mut u32, pos: u32) -> Result<(), Halt> {
        if state.frames.len() > limits::PARSE_DEPTH {
            return Err(Halt::TooDeep(pos));
        }
        if self.steps.wrapping_sub(*charged) > STEPS_PER_CHECK {
            self.charge(charged, pos)
        } else {
            Ok(())
        }
    }

    fn charge(&mut self, charged: &mut u32, pos: u32) -> Result<(), Halt> {
        if self.node_count() as usize > limits::TREE_NODES {
            return Err(Halt::TooManyNodes(pos));
        }
        let steps = self.steps.wrapping_sub(std::mem::replace(charged, self.steps));
        self.budget.spend(steps.into()).map_err(|_| Halt::OutOfSteps(pos))
    }

    #[inline]
    fn node_count(&self) -> u32 {
        self.nodes.as_ref().map_or(0, TreeBuilder::node_count)
    }

    #[inline]
    fn push_node(&mut self, site: SiteId, span: Span) {
        if let Some(nodes) = &mut self.nodes {
            nodes.push(SyntaxNode { span, site, mark: Mark::Typed });
        }
    }

    #[inline]
    fn note_token(&self, state: &mut State, is_blamed: bool, site: SiteId, span: Span) {
        if is_blamed && !span.is_empty() {
            state.trail.note(Token { span, symbol: self.program.vocabulary.site(site).symbol });
        }
    }

    fn note_attempt(&mut self, state: &State, pc: Pc, is_at_wall: bool) {
        if is_at_wall {
            let calls =
                state.frames.iter().filter(|frame| self.program.call_at(frame.pc).is_some());
            self.attempts.push(Attempt {
                pc,
                calls: calls.map(|frame| (frame.pc, frame.pos)).collect(),
                stack: state.stack,
            });
            self.steps = self.steps.wrapping_add(state.frames.len() as u32);
        }
    }

    #[inline]
    fn open(&mut self, state: &mut State, pc: Pc, pos: u32) {
        state.frames.push(Frame {
            pc,
            pos,
            nodes: self.node_count(),
            stack: state.stack,
            steps: self.steps,
        });
    }

    #[inline]
    fn close(state: &mut State) -> Frame {
        state.frames.pop().expect("every closing instruction is compiled with its opening one")
    }

    #[inline]
    fn finish_call(&mut self, state: &mut State, frame: Frame, end: u32) {
        let Some(call) = self.program.call_at(frame.pc) else { return };
        if let Some(site) = call.site {
            if let Some(nodes) = &mut self.nodes {
                nodes.close(NodeId(frame.nodes)).span.end = end;
            }
            if call.is_token {
                self.note_token(
                    state,
                    self.program.code[frame.pc as usize].is_blamed,
                    site,
                    Span::new(frame.pos, end),
                );
            }
        }
        self.memo.remember(
            (call.target, frame.pos, frame.stack),
            Some((end, state.stack)),
            self.steps.wrapping_sub(frame.steps),
        );
    }

    /// The end of a call that has been run before, or `Some(None)` if it failed.
    #[inline]
    fn recall(&mut self, state: &mut State, pc: Pc, call: &Call, pos: u32) -> Option<Option<u32>> {
        // The outermost call is run to build the nodes that an earlier recall put off.
        let known = self
            .memo
            .recall((call.target, pos, state.stack))
            .filter(|_| !state.frames.is_empty())?;
        Some(known.map(|(end, stack)| {
            if self.nodes.is_some() {
                let index = self.memo.defer(Deferred { call: pc, pos, stack: state.stack });
                self.push_node(DEFERRED, Span::at(index));
            }
            state.stack = stack;
            end
        }))
    }

    #[inline]
    fn go_back(&mut self, state: &mut State, frame: Frame) -> u32 {
        if let Some(nodes) = &mut self.nodes {
            nodes.truncate(frame.nodes);
        }
        self.memo.note_wasted(self.steps.wrapping_sub(frame.steps));
        state.stack = frame.stack;
        frame.pos
    }

    /// Drops frames up to the latest that has something else to try.
    #[inline]
    fn backtrack(&mut self, state: &mut State) -> Option<(Pc, u32)> {
        loop {
            let frame = state.frames.pop()?;
            let op = self.program.code[frame.pc as usize];
            let resume = match op.instr {
                Instr::Choice { otherwise: next, .. } | Instr::NotAhead { after: next } => next,
                Instr::Loop { .. } => frame.pc + 1,
                Instr::Call(call) => {
                    let key = (self.program.calls[call as usize].target, frame.pos, frame.stack);
                    self.memo.remember(key, None, self.steps.wrapping_sub(frame.steps));
                    state.blame(op.is_blamed, frame.pos);
                    continue;
                }
                _ => continue,
            };
            return Some((resume, self.go_back(state, frame)));
        }
    }
}

impl State {
    #[inline]
    fn blame(&mut self, is_blamed: bool, pos: u32) {
        if is_blamed {
            self.farthest = self.farthest.max(pos);
        }
    }
}
