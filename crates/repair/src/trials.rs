//! The text as repaired so far, and a parse of it that is paused just before the error, from which
//! each candidate edit is tried. So a trial costs the same wherever in a long source it is.

use super::edit::{Edit, Piece};
use super::{Attempt, Expected, Parser, Repair, Verdict};
use base::syntax::{SyntaxNode, Token};
use base::{Span, Tree, after_bom};

/// Text past the place where a trial stops, so that no token there is cut short.
const MARGIN_BYTES: u32 = 4096;

/// An applied edit: `source` was replaced by what is at `repaired` in the repaired text.
#[derive(Clone, Copy)]
pub struct Splice {
    pub source: Span,
    pub repaired: Span,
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

pub struct Trials<'a, P> {
    repair: &'a Repair<'a>,
    source: &'a str,
    pub parser: &'a mut P,
    /// The repaired text up to `kept` in the source. What follows is scratch.
    text: String,
    kept: u32,
    splices: Vec<Splice>,
}

impl<'a, P: Parser> Trials<'a, P> {
    pub fn new(repair: &'a Repair<'a>, parser: &'a mut P) -> Trials<'a, P> {
        let (source, origin) = (repair.source, after_bom(repair.source));
        *parser.budget() = repair.budget.clone();
        Trials {
            repair,
            source,
            parser,
            text: source.to_owned(),
            kept: origin,
            splices: vec![Splice { source: Span::at(origin), repaired: Span::at(origin) }],
        }
    }

    pub fn splices(&self) -> &[Splice] {
        &self.splices
    }

    fn write_all(&mut self) {
        self.write_until(self.source.len() as u32);
    }

    pub fn refill(&mut self) {
        *self.parser.budget() = self.repair.budget.clone();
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
    pub fn advance(&mut self, offset: u32) -> Result<(), P::Halt> {
        self.write_all();
        self.parser.advance(&self.text, offset)
    }

    /// The next error, if there is one. It has its own budget, as it may read the whole source.
    pub fn next_failure(&mut self) -> Result<Option<Attempt>, P::Halt> {
        self.write_all();
        let for_searches = std::mem::replace(self.parser.budget(), self.repair.budget.clone());
        let attempt = self.parser.attempt(&self.text, None)?;
        *self.parser.budget() = for_searches;
        Ok((attempt.verdict == Verdict::Failed).then_some(attempt))
    }

    pub fn tree(&mut self) -> Result<Option<(Tree<SyntaxNode>, u32)>, P::Halt> {
        self.write_all();
        self.refill();
        self.parser.tree(&self.text)
    }

    pub fn expected_at(&mut self, offset: u32) -> Result<Vec<Expected>, P::Halt> {
        self.write_until(self.margin_after(offset));
        let wall = self.in_text(offset);
        self.parser.expected_at(&self.text, wall)
    }

    pub fn completion(&mut self, expected: &Expected, limit: usize) -> Vec<Piece> {
        self.write_until(self.in_source(expected.offset).unwrap_or(self.floor()));
        self.parser.completion(&self.text, expected, limit)
    }

    /// Writes the text up to the end of what `edit` inserts, and gives the span of that.
    fn write_edit(&mut self, edit: &Edit) -> Span {
        self.write_until(edit.skip.start);
        let start = self.text.len();
        edit.write(
            &mut self.text,
            &self.source[edit.skip.end as usize..],
            self.repair.skips_spaces,
        );
        (start..self.text.len()).into()
    }

    /// Parses with `edit` until `stop` in the source, if the source is that long.
    pub fn try_edit(&mut self, edit: &Edit, stop: u32) -> Result<Trial, P::Halt> {
        let resumed = self.write_edit(edit).end;
        let stop = stop.max(edit.skip.end);
        self.text.push_str(Span::new(edit.skip.end, self.margin_after(stop)).of(self.source));
        let stop = (stop as usize <= self.source.len()).then(|| resumed + (stop - edit.skip.end));
        let Attempt { verdict, end, trail } = self.parser.attempt(&self.text, stop)?;

        let in_source =
            |offset: u32| offset.checked_sub(resumed).map(|after| edit.skip.end + after);
        let reach = in_source(end);
        let is_blank_after = |reach: u32| self.source[reach as usize..].trim_start().is_empty();
        Ok(Trial {
            is_settled: verdict == Verdict::Stopped
                || (verdict == Verdict::Matched && reach.is_some_and(is_blank_after)),
            reach: reach.unwrap_or(0),
            read: trail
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
