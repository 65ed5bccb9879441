//! Finds the edit for one error. Candidates come in order of how likely a mistake they undo; the
//! first after which nothing more is wrong wins, or else the one that gets farthest.

use super::Repair;
use super::edit::{Edit, Piece, Reason};
use super::known::ErrorContext;
use super::place::{Error, Place};
use super::score::{AMPLE_TOKENS, CONVINCING_TOKENS, Score};
use super::trials::Trials;
use crate::machine::Halt;
use base::syntax::{Category, Symbol, SymbolId, Token};
use base::words::nearest;
use base::{Span, lookalike};

/// How far back every edit of one token is tried. Farther back, only likely ones are.
const NEAR_TOKENS: usize = 2;
/// The most tokens that an edit in mid-text inserts.
const MOST_INSERTED: usize = 10;
/// How many places are tried for the end of a token that is not well formed.
const CUTS: usize = 8;

/// Why the search stopped early.
enum Stop {
    Settled,
    Halted(Halt),
}

impl From<Halt> for Stop {
    fn from(halt: Halt) -> Stop {
        Stop::Halted(halt)
    }
}

type Step = Result<(), Stop>;

pub struct Search<'a, 'b> {
    repair: &'a Repair<'a>,
    trials: &'a mut Trials<'b>,
    error: &'a Error,
    best: Option<(Edit, Score)>,
}

/// A token before the error, or the one at it, and what else could have stood there.
struct Spot {
    place: Place,
    token: Token,
    pieces: Vec<Piece>,
}

impl<'a, 'b> Search<'a, 'b> {
    pub fn new(
        repair: &'a Repair<'a>,
        trials: &'a mut Trials<'b>,
        error: &'a Error,
    ) -> Search<'a, 'b> {
        Search { repair, trials, error, best: None }
    }

    pub fn best(mut self) -> Result<Option<Edit>, Halt> {
        match self.all_candidates() {
            Err(Stop::Halted(halt)) if self.best.is_none() => Err(halt),
            _ => Ok(self.best.map(|(edit, _)| edit)),
        }
    }

    fn all_candidates(&mut self) -> Step {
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
        if self.progress() < AMPLE_TOKENS {
            self.several_tokens(&spots)?;
        }
        self.skip_to_recover()
    }

    fn source(&self) -> &'a str {
        self.repair.source
    }

    fn symbol(&self, symbol: SymbolId) -> &'a Symbol {
        &self.repair.program.vocabulary[symbol]
    }

    fn category(&self, symbol: SymbolId) -> Option<Category> {
        self.symbol(symbol).category()
    }

    fn progress(&self) -> usize {
        self.best.as_ref().map_or(0, |(_, score)| score.progress)
    }

    fn spot(&mut self, back: usize) -> Result<Spot, Halt> {
        let (token, gap) = self.error.before[self.error.before.len() - 1 - back];
        let expected = self.trials.expected_at(token.span.start)?;
        let pieces = expected
            .iter()
            .filter_map(|expected| self.trials.completion(expected, 1).pop())
            .collect();
        Ok(Spot { place: Place { gap, start: token.span.start, expected }, token, pieces })
    }

    fn replace(&mut self, skip: Span, insert: &[Piece], reason: Reason) -> Step {
        self.consider(Edit { skip, insert: insert.to_vec(), reason })
    }

    fn consider(&mut self, edit: Edit) -> Step {
        let trial = self.trials.try_edit(&edit, self.error.horizon.max(edit.skip.end + 1))?;
        let is_plainly_wrong = |found: Token| {
            found.span == edit.skip && self.category(found.symbol) == Some(Category::Unknown)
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

    fn known_mistake(&mut self) -> Step {
        let program = self.repair.program;
        let before: Vec<Token> = self.error.before.iter().map(|&(token, _)| token).collect();
        let expected: Vec<SymbolId> =
            self.error.here.expected.iter().map(|expected| expected.symbol).collect();
        let (source, vocabulary, after) =
            (self.source(), &program.vocabulary, &self.error.after[..]);
        let Some(known) = (self.repair.known_mistakes)(&ErrorContext {
            source,
            vocabulary,
            before: &before,
            gap: self.error.here.gap,
            after,
            expected: &expected,
        }) else {
            return Ok(());
        };
        let piece = |&symbol: &SymbolId| Piece {
            symbol,
            text: program.sample(symbol).unwrap_or_default().into(),
            is_spaced: true,
        };
        let is_certain = known.is_certain;
        let edit = Edit {
            skip: known.skip,
            insert: known.insert.iter().map(piece).collect(),
            reason: Reason::Known(Box::new(known)),
        };
        if is_certain && self.trials.try_edit(&edit, edit.skip.end)?.reach >= edit.skip.end {
            self.settle_for(edit)
        } else {
            self.consider(edit)
        }
    }

    fn settle_for(&mut self, edit: Edit) -> Step {
        self.best = Some((edit, Score::default()));
        Err(Stop::Settled)
    }

    /// Input that stops short is most likely still being typed.
    fn completions(&mut self) -> Step {
        for expected in &self.error.here.expected {
            let ending = self.trials.completion(expected, usize::MAX);
            self.consider(self.error.here.insertion(&ending))?;
        }
        Ok(())
    }

    fn look_alikes(&mut self, found: Token) -> Step {
        let rest = &self.source()[found.span.start as usize..];
        let Some(first) = rest.chars().next().filter(|&c| lookalike::plain(c).is_some()) else {
            return Ok(());
        };
        let plain = |c: char| lookalike::folded(c.encode_utf8(&mut [0; 4]));
        // A run of them, or a pair of curly quotes with the text between, is one mistake.
        let run = rest.find(|c| lookalike::plain(c).is_none()).unwrap_or(rest.len());
        let is_quote = ["\"", "'"].contains(&plain(first).as_str());
        let line = rest.char_indices().skip(1).take_while(|&(_, c)| is_quote && c != '\n');
        let quotation = line
            .filter(|&(_, c)| plain(c) == plain(first))
            .map(|(offset, c)| offset + c.len_utf8())
            .next();
        for length in quotation.into_iter().chain([run]) {
            let piece = Piece {
                symbol: found.symbol,
                text: lookalike::folded(&rest[..length]).into(),
                is_spaced: false,
            };
            self.replace(
                Span::new(found.span.start, found.span.start + length as u32),
                &[piece],
                Reason::LookAlike(first),
            )?;
        }
        Ok(())
    }

    /// `2.` stays the int that it was until the digit after the point is typed.
    fn unfinished(&mut self, found: Token, pieces: &[Piece]) -> Step {
        let Some(token) = self.error.unfinished else { return Ok(()) };
        let whole: Vec<Piece> = pieces
            .iter()
            .filter(|piece| token.span == found.span && piece.symbol == token.symbol)
            .cloned()
            .collect();
        self.replace(found.span, &whole, Reason::Unfinished(token))?;
        if self.best.is_some() { Err(Stop::Settled) } else { Ok(()) }
    }

    /// A comment's sample is its opening and its closing, such as `/**/`.
    fn unclosed_comment(&mut self) -> Step {
        let (program, error, source) = (self.repair.program, self.error, self.source());
        let comments = program
            .token_kinds
            .iter()
            .filter(|kind| program.vocabulary[kind.symbol].category() == Some(Category::Comment));
        for (opening, closing) in comments
            .filter_map(|kind| program.sample(kind.symbol))
            .filter_map(|sample| sample.split_at_checked(sample.len() / 2))
        {
            let starts = error
                .before
                .last()
                .map(|(token, _)| token.span.start)
                .into_iter()
                .chain([error.here.start]);
            for start in starts
                .filter(|&start| opening.len() > 1 && source[start as usize..].starts_with(opening))
            {
                if !source[start as usize + opening.len()..].contains(closing) {
                    let skip = Span::new(start, source.len() as u32);
                    let line = Span::new(
                        start,
                        start
                            + skip
                                .of(source)
                                .find(['\r', '\n'])
                                .map_or(skip.len(), |length| length as u32),
                    );
                    self.replace(line, &[], Reason::Unclosed(closing.to_owned()))?;
                    return self.settle_for(Edit {
                        skip,
                        insert: Vec::new(),
                        reason: Reason::Unclosed(closing.to_owned()),
                    });
                }
            }
        }
        Ok(())
    }

    /// A string that lacks its last quote runs on to the first quote of the next one, or is no token at all.
    fn unclosed_string(&mut self, token: Token, pieces: &[Piece]) -> Step {
        let rest = &self.source()[token.span.start as usize..];
        for piece in pieces {
            let (Some(opening), Some(closing)) =
                (piece.text.chars().next(), piece.text.chars().next_back())
            else {
                continue;
            };
            let Some(inside) = rest
                .strip_prefix(opening)
                .filter(|_| self.category(piece.symbol) == Some(Category::String))
            else {
                continue;
            };
            let inside = inside.split(['\r', '\n', closing]).next().unwrap_or_default();
            let mut cuts: Vec<usize> =
                word_ends(inside).filter(|&cut| !inside[..cut].ends_with(' ')).collect();
            cuts.reverse();
            for cut in cuts.into_iter().take(CUTS).chain([0]) {
                let skip = Span::new(
                    token.span.start,
                    token.span.start + (opening.len_utf8() + cut) as u32,
                );
                self.replace(
                    skip,
                    std::slice::from_ref(piece),
                    Reason::Unclosed(closing.to_string()),
                )?;
            }
        }
        Ok(())
    }

    fn misspelt(&mut self, token: Token, pieces: &[Piece]) -> Step {
        let keywords =
            || pieces.iter().filter(|piece| self.category(piece.symbol) == Some(Category::Keyword));
        let meant = nearest(token.span.of(self.source()), keywords().map(|piece| &*piece.text));
        match keywords().find(|piece| Some(&*piece.text) == meant).cloned() {
            Some(piece) if self.category(token.symbol) != Some(Category::Keyword) => {
                self.replace(token.span, &[piece], Reason::Misspelt)
            }
            _ => Ok(()),
        }
    }

    /// A token left out, one too many, or a wrong one.
    fn one_token(&mut self, place: &Place, token: Token, pieces: &[Piece]) -> Step {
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

    /// Where the scanner's token is no guide to the mistake's end, such as in a string with a bad escape.
    fn malformed(&mut self, found: Token, pieces: &[Piece]) -> Step {
        let is_phrase = self.category(found.symbol) == Some(Category::Name)
            && word_ends(found.span.of(self.source())).nth(1).is_some();
        if self.category(found.symbol) != Some(Category::Unknown) && !is_phrase {
            return Ok(());
        }
        let line = self.source()[found.span.start as usize..]
            .split(['\r', '\n'])
            .next()
            .unwrap_or_default();
        let quote_ends = line.match_indices(['"', '\'']).map(|(offset, _)| offset + 1).take(2);
        for cut in word_ends(line).take(CUTS).chain(quote_ends) {
            let skip = Span::new(found.span.start, found.span.start + cut as u32);
            self.replace(skip, &[], Reason::Plain)?;
            for piece in pieces
                .iter()
                .filter(|piece| self.repair.program.vocabulary[piece.symbol].spelling.is_none())
            {
                self.replace(skip, std::slice::from_ref(piece), Reason::Plain)?;
            }
        }
        Ok(())
    }

    /// A construct that was left unfinished, or a few tokens that do not belong.
    fn several_tokens(&mut self, spots: &[Spot]) -> Step {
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
    fn skip_to_recover(&mut self) -> Step {
        let error = self.error;
        let Some(expected) =
            error.here.expected.first().filter(|_| self.progress() < CONVINCING_TOKENS)
        else {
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

/// The offset after each word, and after each other character.
fn word_ends(text: &str) -> impl Iterator<Item = usize> {
    let ends = text.char_indices().map(|(offset, c)| (offset + c.len_utf8(), c));
    ends.filter(|&(end, c)| {
        !(c.is_alphanumeric() && text[end..].starts_with(char::is_alphanumeric))
    })
    .map(|(end, _)| end)
}
