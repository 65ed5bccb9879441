//! Finds the edit for one error. Candidates come in order of how likely a mistake they undo; the
//! first after which nothing more is wrong wins, or else the one that gets farthest.

mod slips;

use super::edit::{Edit, Piece, Reason};
use super::place::{Error, Place};
use super::score::{AMPLE_TOKENS, CONVINCING_TOKENS, Score};
use super::trials::Trials;
use super::{Parser, Repair};
use base::Span;
use base::syntax::{Category, Symbol, SymbolId, Token};

/// How far back every edit of one token is tried. Farther back, only likely ones are.
const NEAR_TOKENS: usize = 2;
/// The most tokens that an edit in mid-text inserts.
const MOST_INSERTED: usize = 10;

/// Why the search stopped early.
enum Stop<Halt> {
    Settled,
    Halted(Halt),
}

impl<Halt> From<Halt> for Stop<Halt> {
    fn from(halt: Halt) -> Stop<Halt> {
        Stop::Halted(halt)
    }
}

type Step<P> = Result<(), Stop<<P as Parser>::Halt>>;

pub struct Search<'a, 'b, P> {
    repair: &'a Repair<'a>,
    trials: &'a mut Trials<'b, P>,
    error: &'a Error,
    best: Option<(Edit, Score)>,
}

/// A token before the error, or the one at it, and what else could have stood there.
struct Spot {
    place: Place,
    token: Token,
    pieces: Vec<Piece>,
}

impl<'a, 'b, P: Parser> Search<'a, 'b, P> {
    pub fn new(
        repair: &'a Repair<'a>,
        trials: &'a mut Trials<'b, P>,
        error: &'a Error,
    ) -> Search<'a, 'b, P> {
        Search { repair, trials, error, best: None }
    }

    pub fn best(mut self) -> Result<Option<Edit>, P::Halt> {
        match self.all_candidates() {
            Err(Stop::Halted(halt)) if self.best.is_none() => Err(halt),
            _ => Ok(self.best.map(|(edit, _)| edit)),
        }
    }

    fn all_candidates(&mut self) -> Step<P> {
        let error = self.error;
        self.known_mistake()?;
        let pieces: Vec<Piece> = error.next_pieces.iter().flatten().cloned().collect();
        match error.found() {
            None => self.completions()?,
            Some(found) => {
                self.look_alikes(found)?;
                self.unfinished(found, &pieces)?;
                self.unclosed_comment()?;
                self.unclosed_string(found, &pieces)?;
                self.misspelt(found, &pieces)?;
            }
        }
        let mut spots = Vec::new();
        for back in 0..error.before.len().min(NEAR_TOKENS) {
            let spot = self.spot(back)?;
            self.unclosed_string(spot.token, &spot.pieces)?;
            self.misspelt(spot.token, &spot.pieces)?;
            spots.push(spot);
        }
        if let Some(found) = error.found() {
            self.one_token(&error.here, found, &pieces)?;
            self.malformed(found, &pieces)?;
        }
        for spot in &spots {
            self.one_token(&spot.place, spot.token, &spot.pieces)?;
        }
        for back in spots.len()..error.before.len() {
            let mut spot = self.spot(back)?;
            self.misspelt(spot.token, &spot.pieces)?;
            spot.pieces.retain(|piece| {
                matches!(
                    self.category(piece.symbol),
                    Some(Category::Punctuation | Category::Keyword)
                )
            });
            self.one_token(&spot.place, spot.token, &spot.pieces)?;
            spots.push(spot);
        }
        let is_explained =
            self.best.as_ref().is_some_and(|(edit, _)| matches!(edit.reason, Reason::Unclosed(_)))
                && self.progress() >= CONVINCING_TOKENS;
        if self.progress() < AMPLE_TOKENS && !is_explained {
            self.several_tokens(&spots)?;
        }
        self.skip_to_recover()
    }

    fn source(&self) -> &'a str {
        self.repair.source
    }

    fn symbol(&self, symbol: SymbolId) -> &'a Symbol {
        &self.repair.vocabulary[symbol]
    }

    fn category(&self, symbol: SymbolId) -> Option<Category> {
        self.symbol(symbol).category()
    }

    fn progress(&self) -> usize {
        self.best.as_ref().map_or(0, |(_, score)| score.progress)
    }

    fn spot(&mut self, back: usize) -> Result<Spot, P::Halt> {
        let (token, gap) = self.error.before[self.error.before.len() - 1 - back];
        let expected = self.trials.expected_at(token.span.start)?;
        let pieces = expected
            .iter()
            .filter_map(|expected| self.trials.completion(expected, 1).pop())
            .collect();
        Ok(Spot { place: Place { gap, start: token.span.start, expected }, token, pieces })
    }

    fn replace(&mut self, skip: Span, insert: &[Piece], reason: Reason) -> Step<P> {
        self.consider(Edit { skip, insert: insert.to_vec(), reason })
    }

    fn consider(&mut self, edit: Edit) -> Step<P> {
        let trial = self.trials.try_edit(&edit, self.error.horizon.max(edit.skip.end + 1))?;
        let is_plainly_wrong = |found: Token| {
            (found.span == edit.skip
                || matches!(edit.reason, Reason::Unclosed(_))
                    && found.span.start == edit.skip.start)
                && self.category(found.symbol) == Some(Category::Unknown)
        };
        let is_likely = !matches!(edit.reason, Reason::Plain | Reason::Unclosed(_))
            || self.error.found().is_some_and(is_plainly_wrong);
        let score = Score::new(trial, self.error.here.start, self.source().len() as u32, is_likely);
        if !score.beats(self.best.as_ref().map(|(_, best)| best), edit.skip) {
            return Ok(());
        }
        let is_settled = score.is_settled();
        self.best = Some((edit, score));
        if is_settled { Err(Stop::Settled) } else { Ok(()) }
    }

    /// Input that stops short is most likely still being typed.
    fn completions(&mut self) -> Step<P> {
        for expected in &self.error.here.expected {
            let ending = self.trials.completion(expected, usize::MAX);
            self.consider(self.error.here.insertion(&ending))?;
        }
        Ok(())
    }

    /// A token left out, one too many, or a wrong one.
    fn one_token(&mut self, place: &Place, token: Token, pieces: &[Piece]) -> Step<P> {
        let source = self.source();
        let text = |token: &Token| token.span.of(source);
        let is_doubled = self.source()[..place.gap as usize].ends_with(text(&token))
            && self.symbol(token.symbol).spelling.is_some();
        // Opening a bracket just to close it explains nothing.
        let is_closing = matches!(text(&token), ")" | "]" | "}");
        let makes_empty_pair =
            |piece: &&Piece| is_closing && matches!(&*piece.text, "(" | "[" | "{");
        if is_doubled || self.category(token.symbol) == Some(Category::Unknown) {
            self.replace(token.span, &[], Reason::Plain)?;
        }
        if let Some(&(comma, _)) = self
            .error
            .before
            .last()
            .filter(|(last, _)| is_closing && last.span.end == place.gap && text(last) == ",")
        {
            self.replace(comma.span, &[], Reason::Plain)?;
        }
        for piece in pieces.iter().filter(|piece| !makes_empty_pair(piece)) {
            self.consider(place.insertion(std::slice::from_ref(piece)))?;
        }
        self.replace(token.span, &[], Reason::Plain)?;
        pieces.iter().try_for_each(|piece| {
            self.replace(token.span, std::slice::from_ref(piece), Reason::Plain)
        })
    }

    /// A construct that was left unfinished, or a few tokens that do not belong.
    fn several_tokens(&mut self, spots: &[Spot]) -> Step<P> {
        let error = self.error;
        let places = || std::iter::once(&error.here).chain(spots.iter().map(|spot| &spot.place));
        let mut endings: Vec<(&Place, Vec<Piece>)> = Vec::new();
        for (back, place) in places().enumerate().take(NEAR_TOKENS + 3) {
            let ways = place.expected.iter().take(if back == 0 { 4 } else { 1 });
            endings.extend(
                ways.map(|expected| (place, self.trials.completion(expected, MOST_INSERTED))),
            );
        }
        for size in 2..=MOST_INSERTED {
            for (place, ending) in &endings {
                if let Some(inserted) = ending.get(..size) {
                    self.consider(place.insertion(inserted))?;
                }
            }
            for (place, ending) in endings.iter().filter(|_| size <= 5) {
                let tokens = error.before.iter().map(|(token, _)| token).chain(&error.after);
                let mut tokens = tokens.skip_while(|token| token.span.start < place.start);
                for skipped in 1..=size {
                    let last = tokens.next().filter(|last| last.span.end >= error.here.gap);
                    if let Some((last, inserted)) = last.zip(ending.get(..size - skipped)) {
                        self.replace(
                            Span::new(place.start, last.span.end),
                            inserted,
                            Reason::Plain,
                        )?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Panic mode: skip more and more, closing as much as is needed, until parsing can go on.
    fn skip_to_recover(&mut self) -> Step<P> {
        let error = self.error;
        let Some(expected) = error.here.expected.first().filter(|_| self.progress() <= 1) else {
            return Ok(());
        };
        let ending = self.trials.completion(expected, MOST_INSERTED);
        for last in &error.after {
            for inserted in 0..=ending.len() {
                self.replace(
                    Span::new(error.here.start, last.span.end),
                    &ending[..inserted],
                    Reason::Plain,
                )?;
            }
            if self.progress() >= CONVINCING_TOKENS {
                break;
            }
        }
        Ok(())
    }
}
