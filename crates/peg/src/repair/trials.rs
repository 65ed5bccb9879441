//! The text as repaired so far, and a parse of it that is paused just before the error, from which
//! each candidate edit is tried. So a trial costs the same wherever in a long source it is.

use super::completion::Completions;
use super::edit::{Edit, Piece};
use crate::grammar::RuleId;
use crate::machine::{Attempt, Halt, Machine, Outcome, StackId, State, Watch};
use crate::program::Program;
use base::syntax::{SymbolId, Token};
use base::{Budget, OrderBy, Span, after_bom};
use std::rc::Rc;

/// Text past the place where a trial stops, so that no token there is cut short.
const MARGIN_BYTES: u32 = 4096;

/// An applied edit: `source` was replaced by what is at `repaired` in the repaired text.
#[derive(Clone, Copy)]
pub struct Splice {
    pub source: Span,
    pub repaired: Span,
}

/// A token that could come next.
pub struct Expected {
    pub symbol: SymbolId,
    /// The rules that would start with it, outermost first.
    pub rules: Vec<RuleId>,
    attempt: Attempt,
}

/// How a parse went with an edit. Offsets are the source's.
#[derive(Default)]
pub struct Trial {
    /// Whether it found nothing more wrong, as far as it looked.
    pub is_settled: bool,
    /// Where it failed or stopped.
    pub reach: u32,
    /// The starts of the last few tokens that it read after the edit.
    pub read: Vec<u32>,
}

pub struct Trials<'a> {
    program: &'a Program,
    source: &'a str,
    machine: Machine<'a>,
    completions: Completions<'a>,
    /// The repaired text up to `kept` in the source. What follows is scratch.
    text: String,
    kept: u32,
    splices: Vec<Splice>,
    paused: State,
}

impl<'a> Trials<'a> {
    pub fn new(program: &'a Program, source: &'a str, budget: Budget) -> Trials<'a> {
        let origin = after_bom(source);
        Trials {
            program,
            source,
            machine: Machine::new(program, origin, budget),
            completions: Completions::new(program),
            text: source.to_owned(),
            kept: origin,
            splices: vec![Splice { source: Span::at(origin), repaired: Span::at(origin) }],
            paused: State::new(program.start, origin, StackId::default()),
        }
    }

    pub fn source(&self) -> &'a str {
        self.source
    }

    pub fn splices(&self) -> &[Splice] {
        &self.splices
    }

    /// The whole repaired text.
    pub fn text(&mut self) -> &str {
        self.write_until(self.source.len() as u32);
        &self.text
    }

    pub fn refill(&mut self, budget: Budget) {
        self.machine.budget = budget;
    }

    fn last(&self) -> Splice {
        self.splices[self.splices.len() - 1]
    }

    /// Where the source can still be edited from.
    pub fn floor(&self) -> u32 {
        self.last().source.end
    }

    /// The place in the source of an offset in the repaired text, if it is after the last edit.
    pub fn in_source(&self, offset: u32) -> Option<u32> {
        offset.checked_sub(self.last().repaired.end).map(|after| self.floor() + after)
    }

    pub fn token_in_source(&self, token: Token) -> Option<Token> {
        Some(Token {
            span: Span::new(self.in_source(token.span.start)?, self.in_source(token.span.end)?),
            ..token
        })
    }

    fn in_text(&self, offset: u32) -> u32 {
        self.last().repaired.end + (offset - self.floor())
    }

    /// Makes `text` the repaired text up to `end` in the source.
    fn write_until(&mut self, end: u32) {
        let from = self.kept.min(end);
        self.text.truncate(self.in_text(from) as usize);
        self.text.push_str(Span::new(from, end).of(self.source));
        self.kept = end;
    }

    fn margin_after(&self, offset: u32) -> u32 {
        self.source.ceil_char_boundary(offset.saturating_add(MARGIN_BYTES) as usize) as u32
    }

    /// Moves the paused parse on to `offset` in the repaired text, before which nothing will be edited.
    pub fn advance(&mut self, offset: u32) -> Result<(), Halt> {
        self.text();
        let (mut state, moment) = (self.paused.clone(), self.machine.memo.now());
        if self.machine.run(&mut state, &self.text, Watch::Pause(offset))? == Outcome::Paused
            && state.pos <= offset
        {
            self.paused = state;
        } else {
            self.machine.memo.go_back(moment);
        }
        Ok(())
    }

    /// Runs a copy of the paused parse over `text`.
    fn resume(&mut self, watch: Watch) -> Result<(Outcome, State), Halt> {
        let (mut state, moment) = (self.paused.clone(), self.machine.memo.now());
        self.machine
            .budget
            .spend(64 + state.depth() as u64)
            .map_err(|_| Halt::OutOfSteps(self.kept))?;
        let outcome = self.machine.run(&mut state, &self.text, watch);
        self.machine.memo.go_back(moment);
        match outcome {
            Err(Halt::EmptyStack(_) | Halt::Endless(_)) => Ok((Outcome::Failed, state)),
            _ => Ok((outcome?, state)),
        }
    }

    /// The next error, if there is one. It has its own budget, as it may read the whole source.
    pub fn next_failure(&mut self, budget: Budget) -> Result<Option<State>, Halt> {
        self.text();
        let for_searches = std::mem::replace(&mut self.machine.budget, budget);
        let (outcome, state) = self.resume(Watch::Nothing)?;
        self.machine.budget = for_searches;
        Ok((outcome == Outcome::Failed).then_some(state))
    }

    /// The tokens that could come at `offset`, the one that finishes the sentence soonest first.
    pub fn expected_at(&mut self, offset: u32) -> Result<Vec<Expected>, Halt> {
        self.write_until(self.margin_after(offset));
        let wall = self.in_text(offset);
        self.machine.attempts.clear();
        self.resume(Watch::Wall(wall))?;
        let mut attempts = std::mem::take(&mut self.machine.attempts);
        attempts.order_by(|attempt| self.completions.cost(attempt.pc, &attempt.calls));
        let mut expected: Vec<Expected> = Vec::new();
        for attempt in attempts {
            let Some(symbol) = self.program.token_at(attempt.pc) else { continue };
            if expected.iter().all(|earlier| earlier.symbol != symbol) {
                let starting = attempt.calls.iter().skip(1).filter(|&&(_, start)| start == wall);
                let rules =
                    starting.filter_map(|&(pc, _)| self.program.call_at(pc)?.rule).collect();
                expected.push(Expected { symbol, rules, attempt });
            }
        }
        Ok(expected)
    }

    /// The first `limit` tokens of the shortest end to the sentence that starts with `expected`.
    pub fn completion(&mut self, expected: &Expected, limit: usize) -> Vec<Piece> {
        let Attempt { pc, calls, stack } = &expected.attempt;
        if *stack != StackId::default() {
            self.text();
        }
        let mut stack: Vec<Rc<str>> =
            self.machine.pushed.texts(*stack, &self.text).map(Rc::from).collect();
        stack.reverse();
        self.completions.tokens(*pc, calls, stack, limit)
    }

    /// Writes the text up to the end of what `edit` inserts, and gives the span of that.
    fn write_edit(&mut self, edit: &Edit) -> Span {
        self.write_until(edit.skip.start);
        let start = self.text.len();
        edit.write(
            &mut self.text,
            &self.source[edit.skip.end as usize..],
            self.program.skips_spaces(),
        );
        (start..self.text.len()).into()
    }

    /// Parses with `edit` until `stop` in the source, if the source is that long.
    pub fn try_edit(&mut self, edit: &Edit, stop: u32) -> Result<Trial, Halt> {
        let resumed = self.write_edit(edit).end;
        let stop = stop.max(edit.skip.end);
        self.text.push_str(Span::new(edit.skip.end, self.margin_after(stop)).of(self.source));
        let watch = if stop as usize > self.source.len() {
            Watch::Nothing
        } else {
            Watch::Pause(resumed + (stop - edit.skip.end))
        };
        let (outcome, state) = self.resume(watch)?;

        let in_source =
            |offset: u32| offset.checked_sub(resumed).map(|after| edit.skip.end + after);
        let end = match outcome {
            Outcome::Matched { end } => end,
            Outcome::Paused => state.pos,
            Outcome::Failed => state.farthest,
        };
        let reach = in_source(end);
        let is_blank_after = |reach: u32| self.source[reach as usize..].trim_start().is_empty();
        Ok(Trial {
            is_settled: outcome == Outcome::Paused
                || (outcome != Outcome::Failed && reach.is_some_and(is_blank_after)),
            reach: reach.unwrap_or(0),
            read: state
                .trail
                .tokens()
                .filter(|token| token.span.end <= end)
                .filter_map(|token| in_source(token.span.start))
                .collect(),
        })
    }

    pub fn apply(&mut self, edit: &Edit) {
        let repaired = self.write_edit(edit);
        self.splices.push(Splice { source: edit.skip, repaired });
        self.kept = edit.skip.end;
    }
}
