//! The fewest tokens that finish a parse from where it stands (after Röhrich, 1980).
//!
//! It reads the instructions as a context-free grammar, ignoring predicates and the order of choices.

use crate::grammar::StackOp;
use crate::program::{Instr, Matcher, Pc, Program};
use base::syntax::{Role, SymbolId};
use repair::Piece;
use std::rc::Rc;

const IMPOSSIBLE: u32 = u32::MAX;

/// Enough to close the deepest nesting. A grammar whose shortest sentence is longer gets no completion.
const LONGEST: usize = base::limits::PARSE_DEPTH;

pub struct Completions<'a> {
    program: &'a Program,
    /// For each instruction, the fewest tokens from it to the end of its routine.
    costs: Vec<u32>,
}

impl<'a> Completions<'a> {
    pub fn new(program: &'a Program) -> Completions<'a> {
        let mut completions =
            Completions { program, costs: vec![IMPOSSIBLE; program.code.len() + 1] };
        // Jumps go forwards and callees come after their first caller, so few passes are needed.
        let mut is_changed = true;
        while std::mem::take(&mut is_changed) {
            for pc in (0..program.code.len() as Pc).rev() {
                let cost = completions.step(pc).map_or(0, |step| completions.cost_of(step));
                is_changed |= cost != std::mem::replace(&mut completions.costs[pc as usize], cost);
            }
        }
        completions
    }

    /// The number of tokens from `pc` on, with `calls` open.
    pub fn cost(&self, pc: Pc, calls: &[(Pc, u32)]) -> u32 {
        let returns = calls.iter().skip(1).map(|&(call, _)| self.costs[call as usize + 1]);
        returns.fold(self.costs[pc as usize], u32::saturating_add)
    }

    /// The first `limit` of those tokens. `stack` is pest's, with its top last.
    pub fn tokens(
        &self,
        pc: Pc,
        calls: &[(Pc, u32)],
        mut stack: Vec<Rc<str>>,
        limit: usize,
    ) -> Vec<Piece> {
        let mut pieces: Vec<Piece> = Vec::new();
        let mut pending: Vec<Pc> =
            calls.iter().skip(1).map(|&(call, _)| call + 1).chain([pc]).collect();
        // A rule that matches nothing can still call exponentially many others.
        let mut steps_left = 64 * (pending.len() + limit.min(LONGEST));
        while let Some(pc) =
            pending.pop().filter(|_| pieces.len() < limit.min(LONGEST) && steps_left > 0)
        {
            steps_left -= 1;
            let Some(step) = self.step(pc).filter(|_| self.costs[pc as usize] != IMPOSSIBLE) else {
                continue;
            };
            pending.extend([Some(step.next), step.callee].into_iter().flatten());
            let op = self.program.code[pc as usize];
            let text = match op.instr {
                Instr::Token(Matcher::Stack(index), _) | Instr::Match(Matcher::Stack(index)) => {
                    read_stack(&self.program.stack_ops[index as usize], &mut stack)
                }
                Instr::PushEnd => {
                    stack.push(pieces.last().map(|piece| piece.text.clone()).unwrap_or_default());
                    None
                }
                _ => step.token.and_then(|token| self.program.sample(token)).map(Rc::from),
            };
            if let Some((symbol, text)) = step.token.zip(text).filter(|(_, text)| !text.is_empty())
            {
                pieces.push(Piece { symbol, text, is_spaced: op.is_spaced });
            }
        }
        pieces
    }

    /// The cheapest way on from `pc`, or `None` at the end of a routine.
    fn step(&self, pc: Pc) -> Option<Step> {
        let to = |next: Pc| Step { token: None, callee: None, next };
        if let Some(token) = self.program.token_at(pc) {
            return Some(Step { token: Some(token), ..to(pc + 1) });
        }
        Some(match self.program.code[pc as usize].instr {
            Instr::Return => return None,
            Instr::Call(call) => {
                Step { callee: Some(self.program.calls[call as usize].target), ..to(pc + 1) }
            }
            Instr::Choice { otherwise, .. }
                if self.costs[otherwise as usize] < self.costs[pc as usize + 1] =>
            {
                to(otherwise)
            }
            Instr::Commit { to: next } | Instr::Jump { to: next } | Instr::Skip { done: next } => {
                to(next)
            }
            Instr::Ahead { after } | Instr::NotAhead { after, .. } => to(after),
            _ => to(pc + 1),
        })
    }

    fn cost_of(&self, step: Step) -> u32 {
        let own = match (step.token, step.callee) {
            (Some(token), _) if self.program.vocabulary[token].role == Role::End => 0,
            (Some(token), _) => self.program.sample(token).map_or(IMPOSSIBLE, |_| 1),
            (None, callee) => callee.map_or(0, |callee| self.costs[callee as usize]),
        };
        own.saturating_add(self.costs[step.next as usize])
    }
}

#[derive(Clone, Copy)]
struct Step {
    token: Option<SymbolId>,
    callee: Option<Pc>,
    next: Pc,
}

fn read_stack(op: &StackOp, stack: &mut Vec<Rc<str>>) -> Option<Rc<str>> {
    let from_top = |stack: &[Rc<str>]| {
        Some(stack.iter().rev().map(|entry| &**entry).collect::<String>().into())
    };
    match op {
        StackOp::PushLiteral(text) => {
            stack.push(text.as_str().into());
            None
        }
        StackOp::Peek => stack.last().cloned(),
        StackOp::Pop | StackOp::Drop => stack.pop(),
        StackOp::PeekAll => from_top(stack),
        StackOp::PopAll => from_top(&std::mem::take(stack)),
        StackOp::PeekSlice(..) => Some(stack.concat().into()),
    }
}
