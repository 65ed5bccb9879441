//! Entering and leaving calls and choices, and going back when one fails.

use super::{DEFERRED, Deferred, Frame, Machine, State};
use crate::program::{Call, Instr, Pc};
use base::{NodeId, Span};

impl Machine<'_> {
    #[inline]
    pub(super) fn open(&mut self, state: &mut State, pc: Pc, pos: u32) {
        state.frames.push(Frame {
            pc,
            pos,
            nodes: self.node_count(),
            stack: state.stack,
            steps: self.steps,
        });
    }

    #[inline]
    pub(super) fn close(state: &mut State) -> Frame {
        state.frames.pop().expect("every closing instruction is compiled with its opening one")
    }

    #[inline]
    pub(super) fn finish_call(&mut self, state: &mut State, frame: Frame, end: u32) {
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
    pub(super) fn recall(
        &mut self,
        state: &mut State,
        pc: Pc,
        call: &Call,
        pos: u32,
    ) -> Option<Option<u32>> {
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
    pub(super) fn go_back(&mut self, state: &mut State, frame: Frame) -> u32 {
        if let Some(nodes) = &mut self.nodes {
            nodes.truncate(frame.nodes);
        }
        self.memo.note_wasted(self.steps.wrapping_sub(frame.steps));
        state.stack = frame.stack;
        frame.pos
    }

    /// Drops frames up to the latest that has something else to try.
    #[inline]
    pub(super) fn backtrack(&mut self, state: &mut State) -> Option<(Pc, u32)> {
        loop {
            let frame = state.frames.pop()?;
            let op = self.program.code[frame.pc as usize];
            let resume = match op.instr {
                Instr::Choice { otherwise: next, .. } | Instr::NotAhead { after: next, .. } => next,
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
