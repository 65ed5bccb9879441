//! What surrounds a syntax error: the tokens on both sides, and what was expected.

use super::edit::{Edit, Piece, Reason};
use super::trials::Trials;
use super::{Attempt, Expected, Parser, Repair, Scanner};
use base::Span;
use base::syntax::{Category, Token};

/// An edit after which this many tokens or bytes parse is taken to have cured its error.
const HORIZON_TOKENS: usize = 200;
const HORIZON_BYTES: u32 = 4096;

pub struct Error {
    pub here: Place,
    /// The text of the first token of each of `here.expected`, where it has any.
    pub next_pieces: Vec<Option<Piece>>,
    /// The tokens before it that may be edited, oldest first, each with the end of the one before it.
    pub before: Vec<(Token, u32)>,
    /// The tokens from the error on, by longest match.
    pub after: Vec<Token>,
    pub horizon: u32,
    /// Text at the error that is only the start of a token, as `2.` is of a real.
    pub unfinished: Option<Token>,
    /// The parser's own reason why the token at the error is no use.
    pub cause: Option<String>,
}

/// A boundary between tokens.
pub struct Place {
    /// The end of the token before.
    pub gap: u32,
    pub start: u32,
    pub expected: Vec<Expected>,
}

impl Place {
    /// Tokens go straight after the one before, ahead of any line break or comment.
    pub fn insertion(&self, pieces: &[Piece]) -> Edit {
        let at =
            if pieces.first().is_some_and(|piece| piece.is_spaced) { self.gap } else { self.start };
        Edit { skip: Span::at(at), insert: pieces.to_vec(), reason: Reason::Plain }
    }
}

impl Error {
    pub fn new<P: Parser>(
        repair: &Repair<'_>,
        trials: &mut Trials<'_, P>,
        scanner: &mut impl Scanner<Halt = P::Halt>,
        failure: &Attempt,
    ) -> Result<Error, P::Halt> {
        let start = trials.in_source(failure.end).unwrap_or(trials.floor());
        let mut trail =
            failure.trail.tokens().filter(|token| token.span.end <= failure.end).peekable();
        let mut gap = trials.floor();
        if let Some(oldest) = trail.next_if(|_| failure.trail.is_cut()) {
            trials.advance(oldest.span.start)?;
            gap = trials.in_source(oldest.span.end).unwrap_or(gap);
        }
        let editable = trail.filter_map(|token| trials.token_in_source(token));
        let before: Vec<(Token, u32)> =
            editable.map(|token| (token, std::mem::replace(&mut gap, token.span.end))).collect();

        let source = repair.source;
        let mut after = Vec::new();
        let mut horizon = start + HORIZON_BYTES;
        for token in scanner.tokens(source, Span::new(start, source.len() as u32)) {
            let token = token?;
            if after.len() == HORIZON_TOKENS || token.span.start > horizon {
                horizon = horizon.min(token.span.start);
                break;
            }
            // Where the error is at whitespace, the grammar does not skip it there.
            if !repair.vocabulary[token.symbol].is_trivia() || token.span.start == start {
                after.push(token);
            }
        }

        // A token such as "the rest of the line" can start with the spaces that are the mistake.
        if let Some(found) =
            after.first_mut().filter(|found| !repair.vocabulary[found.symbol].is_trivia())
        {
            let spaces = found
                .span
                .of(source)
                .bytes()
                .take_while(|byte| matches!(byte, b' ' | b'\t'))
                .count() as u32;
            if spaces > 0 && spaces < found.span.len() {
                *found = Token { span: Span::new(start, start + spaces), symbol: repair.unknown };
            }
        }

        let mut here = Place { gap, start, expected: Vec::new() };
        let mut next_pieces = Vec::new();
        for expected in trials.expected_at(start)? {
            let piece = trials
                .completion(&expected, 1)
                .pop()
                .filter(|piece| piece.symbol == expected.symbol);
            // Predicates were ignored, so check that the token could really be typed here.
            let is_possible = match &piece {
                Some(piece) if repair.vocabulary[piece.symbol].spelling.is_some() => {
                    let edit = Edit {
                        skip: Span::new(start, source.len() as u32),
                        insert: vec![piece.clone()],
                        reason: Reason::Plain,
                    };
                    trials.try_edit(&edit, edit.skip.end)?.is_settled
                }
                _ => true,
            };
            if is_possible {
                here.expected.push(expected);
                next_pieces.push(piece);
            }
        }
        let previous = before.last().map(|&(token, _)| token);
        let cause = after.first().and_then(|&found| trials.parser.cause(source, previous, found));
        let mut error =
            Error { here, next_pieces, before, after, horizon, unfinished: None, cause };
        error.unfinished = error.unfinished_token(repair, scanner, source);
        Ok(error)
    }

    fn unfinished_token(
        &self,
        repair: &Repair<'_>,
        scanner: &mut impl Scanner,
        source: &str,
    ) -> Option<Token> {
        let found = self.found().filter(|found| {
            repair.vocabulary[found.symbol].category() == Some(Category::Unknown)
        })?;
        let touching = self
            .before
            .last()
            .map(|(token, _)| token.span)
            .filter(|span| span.end == found.span.start);
        touching.into_iter().chain([found.span]).find_map(|first| {
            let span = first.join(found.span);
            ['0', 'x', '='].into_iter().find_map(|next| {
                let longer = format!("{}{next}", span.of(source));
                let token = scanner.tokens(&longer, Span::from(0..longer.len())).next()?.ok()?;
                let is_whole =
                    token.span.len() as usize == longer.len() && token.symbol != found.symbol;
                is_whole.then_some(Token { span, ..token })
            })
        })
    }

    /// The token that cannot continue. There is none at the end of the input.
    pub fn found(&self) -> Option<Token> {
        self.after.first().copied()
    }
}
