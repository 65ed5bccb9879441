//! Turns what the machine does into steps.

use super::{Action, Ending, Node, OpenRule, Resumption, Step, Trace};
use crate::machine::{Halt, Machine, Observer, Outcome, StackId, State, Watch};
use crate::program::{Instr, Origin, Pc, Program};
use base::syntax::SiteId;
use base::{Budget, Span, after_bom};

const NONE_LOST: u32 = u32::MAX;

pub fn record(
    program: &Program,
    origins: &[Origin],
    source: &str,
    most: usize,
    budget: Budget,
) -> Result<Trace, Halt> {
    let origin = after_bom(source);
    let mut recorder = Recorder {
        program,
        origins,
        most,
        trace: Trace { steps: Vec::new(), nodes: Vec::new(), calls: Vec::new() },
        frames: Vec::new(),
        is_hidden: false,
        now: Moment { pos: origin, ..Moment::default() },
    };
    recorder.open_node(program.sites.root);
    let mut state = State::new(program.start, origin, StackId::default());
    let mut machine = Machine::new(program, origin, budget);
    let ending = match machine.run_observed(&mut state, source, Watch::Nothing, &mut recorder) {
        Ok(Outcome::Matched { .. }) => Ending::Accepted,
        Ok(Outcome::Failed) => Ending::Rejected(state.farthest),
        Ok(Outcome::Paused) | Err(Halt::OutOfSteps(_)) => Ending::Cut,
        Err(halt) => return Err(halt),
    };
    let place = recorder.place(program.start);
    let end = recorder.note(Action::End(ending), place, Span::at(recorder.now.pos));
    if let Ending::Rejected(_) = ending {
        end.first_lost = 0;
    }
    Ok(recorder.trace)
}

struct Recorder<'a> {
    program: &'a Program,
    origins: &'a [Origin],
    most: usize,
    trace: Trace,
    /// The machine's frames, without those inside a token or whitespace.
    frames: Vec<Frame>,
    /// Whether the last of `frames` is the call of one of those.
    is_hidden: bool,
    now: Moment,
}

#[derive(Clone, Copy, Default)]
struct Moment {
    pos: u32,
    call: Option<u32>,
    last_node: Option<u32>,
    depth: u32,
}

#[derive(Clone, Copy)]
struct Frame {
    pc: Pc,
    opened: Moment,
    /// The index of the first node made inside it.
    first_node: u32,
}

impl Observer for Recorder<'_> {
    fn is_watching(&self) -> bool {
        !self.is_hidden
    }

    fn has_enough(&self) -> bool {
        self.trace.steps.len() >= self.most
    }

    fn ran(&mut self, pc: Pc, from: u32, to: u32, depth: usize) {
        if self.is_hidden && depth >= self.frames.len() {
            return;
        }
        let instr = self.program.code[pc as usize].instr;
        let is_closing = depth < self.frames.len() || matches!(instr, Instr::Loop { .. });
        let closed = self.frames.pop_if(|_| is_closing);
        if depth > self.frames.len() {
            let first_node = self.trace.nodes.len() as u32;
            self.frames.push(Frame { pc, opened: self.now, first_node });
        }
        match (instr, closed) {
            (Instr::Match(_), _) => self.matched(pc, None, to),
            (Instr::Token(_, site), _) => {
                let has_node = to > from || self.program.vocabulary[site].is_named_node;
                self.matched(pc, has_node.then_some(site), to);
            }
            (Instr::Call(_), _) => self.enter(pc),
            (Instr::Return, Some(frame)) => self.finish(frame, to),
            (Instr::Ahead { .. } | Instr::NotAhead { .. }, _) => {
                self.note(Action::LookAhead, self.place(pc), Span::at(from));
            }
            (Instr::AheadEnd, Some(frame)) => {
                self.give_back(Action::Seen { is_wanted: true }, frame)
            }
            _ => {}
        }
        self.now.pos = to;
    }

    fn failed(&mut self, pc: Pc, pos: u32, depth: usize) {
        if self.is_hidden && depth >= self.frames.len() {
            return;
        }
        let is_hidden = std::mem::take(&mut self.is_hidden);
        let is_unwanted = matches!(self.program.code[pc as usize].instr, Instr::NotAheadEnd);
        match self.frames.pop_if(|_| is_hidden || is_unwanted) {
            Some(frame) if !is_hidden => self.give_back(Action::Seen { is_wanted: false }, frame),
            token => {
                let (pc, pos) = token.map_or((pc, pos), |token| (token.pc, token.opened.pos));
                self.note(Action::Mismatch, self.place(pc), Span::at(pos));
            }
        }
        for frame in self.frames.split_off(depth).into_iter().rev() {
            self.drop_frame(frame);
        }
    }
}

impl Recorder<'_> {
    fn place(&self, pc: Pc) -> Span {
        match self.origins[pc as usize] {
            Origin::Part(span)
            | Origin::Before(span)
            | Origin::Optional(span)
            | Origin::Round(span) => span,
            Origin::Machinery | Origin::Trivia => Span::default(),
        }
    }

    fn note(&mut self, action: Action, place: Span, text: Span) -> &mut Step {
        let Moment { pos, call, last_node, .. } = self.now;
        let (steps, first_lost) = (&mut self.trace.steps, NONE_LOST);
        steps.push(Step { action, then: None, place, text, pos, call, last_node, first_lost });
        steps.last_mut().expect("it was just pushed")
    }

    fn open_node(&mut self, site: SiteId) {
        let Moment { pos, last_node: previous, depth, .. } = self.now;
        let (span, made) = (Span::at(pos), self.trace.steps.len() as u32);
        self.now.last_node = Some(self.trace.nodes.len() as u32);
        self.trace.nodes.push(Node { site, span, made, finished: u32::MAX, depth, previous });
        self.now.depth += 1;
    }

    fn close_node(&mut self, index: usize, end: u32) {
        let node = &mut self.trace.nodes[index];
        (node.span.end, node.finished) = (end, self.trace.steps.len() as u32);
        self.now.depth -= 1;
    }

    fn matched(&mut self, pc: Pc, site: Option<SiteId>, end: u32) {
        if let Some(site) = site.filter(|&site| !self.program.vocabulary[site].is_trivia()) {
            self.open_node(site);
            self.close_node(self.trace.nodes.len() - 1, end);
        }
        self.note(Action::Match, self.place(pc), Span::new(self.now.pos, end));
    }

    fn enter(&mut self, pc: Pc) {
        let Some(call) = self.program.call_at(pc) else { return };
        self.is_hidden = call.is_token || self.origins[pc as usize] == Origin::Trivia;
        let Some(rule) = call.rule.filter(|_| !self.is_hidden) else { return };
        call.site.into_iter().for_each(|site| self.open_node(site));
        self.trace.calls.push(OpenRule { rule, outer: self.now.call });
        self.now.call = Some(self.trace.calls.len() as u32 - 1);
        self.note(Action::Enter(rule), self.place(pc), Span::at(self.now.pos));
    }

    fn finish(&mut self, Frame { pc, opened, first_node }: Frame, end: u32) {
        let Some(call) = self.program.call_at(pc) else { return };
        self.is_hidden = false;
        if call.is_token {
            self.matched(pc, call.site, end);
        } else if let Some(rule) = call.rule {
            if call.site.is_some() {
                self.close_node(first_node as usize, end);
            }
            self.note(Action::Finish(rule), self.place(pc), Span::new(opened.pos, end));
            self.now.call = opened.call;
        }
    }

    /// A step that undoes all that was done inside `frame`.
    fn give_back(&mut self, action: Action, Frame { pc, opened, first_node }: Frame) {
        let text = Span::new(opened.pos, self.now.pos);
        self.note(action, self.place(pc), text).first_lost = first_node;
        self.now = opened;
    }

    fn drop_frame(&mut self, frame: Frame) {
        let place = self.place(frame.pc);
        let resumption =
            match (self.program.code[frame.pc as usize].instr, self.origins[frame.pc as usize]) {
                (Instr::Call(call), _) => {
                    let rule = self.program.calls[call as usize].rule;
                    return rule
                        .into_iter()
                        .for_each(|it| self.give_back(Action::Abandon(it), frame));
                }
                (Instr::NotAhead { .. }, _) => Resumption::AfterNot(place),
                (Instr::Choice { .. }, Origin::Before(_)) => Resumption::Alternative(place),
                (Instr::Choice { .. }, Origin::Optional(_)) => Resumption::Without(place),
                (Instr::Choice { .. } | Instr::Loop { .. }, _) => Resumption::AfterRounds(place),
                _ => return,
            };
        // Whitespace alone is not worth a step, and anything else that is read is a leaf.
        match self.trace.steps.last_mut() {
            Some(failure) if self.now.last_node == frame.opened.last_node => {
                (failure.then, self.now) = (Some(resumption), frame.opened);
            }
            _ => self.give_back(Action::Backtrack(resumption), frame),
        }
    }
}
