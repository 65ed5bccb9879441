//! Runs a [`Program`] over a text. All its state is in vectors, so it nests as deep as the limit
//! says, and a repair can copy it in mid-parse to try one edit after another.

mod frames;
mod memo;
mod pushed;
mod terminals;

pub use memo::{DEFERRED, Deferred, Memo};
pub use pushed::{Pushed, StackId};

use crate::program::{Instr, NO_GUARD, Op, Pc, Program};
use base::syntax::{Mark, SiteId, SyntaxNode, Token};
use base::{Budget, Span, TreeBuilder, limits};
use repair::Trail;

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

/// Is told what the machine does. `()` is told nothing, and compiles to nothing.
pub trait Observer {
    /// While it is, the machine looks no byte ahead and recalls no result: it makes every attempt.
    fn is_watching(&self) -> bool {
        false
    }

    /// The instruction at `pc` took the parse from `from` to `to`, and left `depth` frames.
    fn ran(&mut self, _pc: Pc, _from: u32, _to: u32, _depth: usize) {}

    /// It failed at `pos`, and the machine dropped all frames but `depth`.
    fn failed(&mut self, _pc: Pc, _pos: u32, _depth: usize) {}

    /// Pauses the run.
    fn has_enough(&self) -> bool {
        false
    }
}

impl Observer for () {}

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

    #[inline]
    fn blame(&mut self, is_blamed: bool, pos: u32) {
        if is_blamed {
            self.farthest = self.farthest.max(pos);
        }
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
        self.run_observed(state, text, watch, &mut ())
    }

    #[inline(always)]
    pub fn run_observed(
        &mut self,
        state: &mut State,
        text: &str,
        watch: Watch,
        observer: &mut impl Observer,
    ) -> Result<Outcome, Halt> {
        let program = self.program;
        let (code, calls, guards) = (&program.code[..], &program.calls[..], &program.guards[..]);
        let bytes = text.as_bytes();
        let watched = match watch {
            Watch::Nothing => u32::MAX,
            Watch::Pause(at) | Watch::Wall(at) => at,
        };
        let passes = |guard: u32, pos: u32, is_observed: bool| {
            is_observed
                || guard == NO_GUARD
                || pos >= watched
                || guards[guard as usize].has_byte_at(bytes, pos)
        };
        // Most skips have nothing to skip, and are passed over by the instruction before them.
        let trivia = program.spaces.union(program.other_trivia);
        let past_skip = |pc: Pc, pos: u32| match code[pc as usize].instr {
            Instr::Skip { done } if !trivia.has_byte_at(bytes, pos) => done,
            _ => pc,
        };
        let (mut pc, mut pos) = (state.pc, state.pos);
        let mut charged = self.steps;
        let outcome = 'run: loop {
            self.steps = self.steps.wrapping_add(1);
            let Op { instr, is_blamed, .. } = code[pc as usize];
            let (from, is_observed) = (pos, observer.is_watching());
            let next: Option<Pc> = 'step: {
                if pos >= watched && is_blamed {
                    match (watch, instr) {
                        (Watch::Pause(_), _) => break 'run Outcome::Paused,
                        (_, Instr::Ahead { after } | Instr::NotAhead { after, .. }) => {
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
                            past_skip(pc + 1, pos)
                        })
                    }
                    Instr::Run(class) => {
                        pos = self.read_run(class, text, pos);
                        Some(pc + 1)
                    }
                    Instr::Skip { done } => {
                        if program.spaces.has_byte_at(bytes, pos) {
                            pos = self.skip_spaces(bytes, pos);
                        }
                        let has_more = program.other_trivia.has_byte_at(bytes, pos);
                        Some(if has_more { pc + 1 } else { done })
                    }
                    Instr::Call(call) => {
                        let call = &calls[call as usize];
                        if !passes(call.guard, pos, is_observed) {
                            break 'step None;
                        }
                        self.check_limits(state, &mut charged, pos)?;
                        if !is_observed && let Some(known) = self.recall(state, pc, call, pos) {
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
                            observer.ran(pc, from, pos, 0);
                            break 'run Outcome::Matched { end: pos };
                        }
                        Some(past_skip(frame.pc + 1, pos))
                    }
                    Instr::Choice { guard, mut otherwise } if !passes(guard, pos, is_observed) => {
                        state.blame(is_blamed, pos);
                        while let Instr::Choice { guard, otherwise: later } =
                            code[otherwise as usize].instr
                            && !passes(guard, pos, is_observed)
                        {
                            self.steps = self.steps.wrapping_add(1);
                            otherwise = later;
                        }
                        Some(otherwise)
                    }
                    Instr::NotAhead { guard, after } if !passes(guard, pos, is_observed) => {
                        Some(after)
                    }
                    Instr::Choice { .. }
                    | Instr::Once
                    | Instr::Ahead { .. }
                    | Instr::NotAhead { .. }
                    | Instr::PushStart => {
                        self.open(state, pc, pos);
                        Some(pc + 1)
                    }
                    Instr::Guard(guard) => passes(guard, pos, is_observed).then_some(pc + 1),
                    Instr::Commit { to } => {
                        state.frames.pop();
                        Some(to)
                    }
                    Instr::Jump { to } => Some(to),
                    Instr::Loop { guard, again } => {
                        let round = Machine::close(state);
                        if round.pc == pc && round.pos == pos && round.stack == state.stack {
                            return Err(Halt::Endless(pos));
                        }
                        if !passes(guard, pos, is_observed) {
                            state.blame(is_blamed, pos);
                            break 'step Some(pc + 1);
                        }
                        self.check_limits(state, &mut charged, pos)?;
                        self.open(state, pc, pos);
                        Some(past_skip(again, pos))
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
                Some(next) => {
                    observer.ran(pc, from, pos, state.frames.len());
                    (next, pos)
                }
                None => {
                    state.blame(is_blamed, pos);
                    let resumed = self.backtrack(state);
                    observer.failed(pc, pos, state.frames.len());
                    let Some(resumed) = resumed else { break Outcome::Failed };
                    resumed
                }
            };
            if observer.has_enough() {
                break Outcome::Paused;
            }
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

    #[cold]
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

    #[cold]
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
}
