//! The all-parses recognizer as the repair search sees it. It keeps the symbols that it last read,
//! and goes back only to the first one that an edit changes.

use super::ContextFree;
use super::input::Input;
use super::lexer::{Lexeme, Scanner};
use super::outlook::Outlook;
use super::parses::budget;
use base::syntax::{SyntaxNode, Token};
use base::{Budget, OverBudget, Tree};
use cfg::{Recognizer, Symbol, TerminalId};
use repair::{Attempt, Expected, Piece, Trail, Verdict};

/// What it costs to set up a trial, and to scan each token of it.
const TRIAL_WORK: u64 = 64;
const TOKEN_WORK: u64 = 2;

pub struct Recovery<'a> {
    language: &'a ContextFree,
    reads_names: bool,
    recognizer: Recognizer<'a>,
    outlook: Outlook<'a>,
    /// What the recognizer holds.
    held: Vec<Symbol>,
    /// The pause: an offset, and the number of symbols before it.
    paused: (u32, usize),
    budget: Budget,
}

/// How far [`Recovery::read`] came.
struct Read {
    attempt: Attempt,
    symbols: usize,
}

impl<'a> Recovery<'a> {
    pub fn new(language: &'a ContextFree, input: &Input) -> Result<Recovery<'a>, OverBudget> {
        Ok(Recovery {
            language,
            reads_names: input.reads_names,
            recognizer: language.recognizer(input.reads_names)?,
            outlook: Outlook::new(language),
            held: Vec::new(),
            paused: (0, 0),
            budget: budget(),
        })
    }

    fn keep(&mut self, symbols: usize) {
        self.held.truncate(symbols);
        self.recognizer.roll_back(symbols);
    }

    /// Reads the tokens from the pause on that start before `stop`. It has not matched yet at the end of `text`.
    fn read(&mut self, text: &str, stop: u32) -> Result<Read, OverBudget> {
        self.budget.spend(TRIAL_WORK)?;
        let (mut symbols, mut trail) = (self.paused.1, Trail::default());
        let (mut verdict, mut end) = (Verdict::Matched, text.len() as u32);
        for lexeme in Scanner::new(self.language, self.reads_names).lexemes(text, self.paused.0) {
            let Lexeme { token, symbol, .. } = lexeme?;
            self.budget.spend(TOKEN_WORK + u64::from(token.span.len()) / 8)?;
            if self.language.symbols.vocabulary[token.symbol].is_trivia() {
                continue;
            }
            if token.span.start >= stop {
                (verdict, end) = (Verdict::Stopped, token.span.start);
                break;
            }
            if !symbol.map_or(Ok(false), |symbol| self.take(symbols, symbol))? {
                (verdict, end) = (Verdict::Failed, token.span.start);
                break;
            }
            trail.note(token);
            symbols += 1;
        }
        Ok(Read { attempt: Attempt { verdict, end, trail }, symbols })
    }

    /// Whether `symbol` can follow the first `position` that are held.
    fn take(&mut self, position: usize, symbol: Symbol) -> Result<bool, OverBudget> {
        if self.held.get(position) == Some(&symbol) {
            return Ok(true);
        }
        self.keep(position);
        let fits = self.recognizer.feed(symbol, &mut self.budget)?;
        self.held.extend(fits.then_some(symbol));
        Ok(fits)
    }

    /// Leaves the recognizer just before `offset`, and says whether it got there.
    fn go_to(&mut self, text: &str, offset: u32) -> Result<bool, OverBudget> {
        let read = self.read(text, offset)?;
        self.keep(read.symbols);
        Ok(read.attempt.verdict != Verdict::Failed)
    }

    fn ending(
        &mut self,
        text: &str,
        offset: u32,
        first: Symbol,
    ) -> Result<Vec<Symbol>, OverBudget> {
        if !self.go_to(text, offset)? || !self.take(self.held.len(), first)? {
            return Ok(Vec::new());
        }
        Ok(self.recognizer.shortest_ending(&mut self.budget)?.unwrap_or_default())
    }
}

impl repair::Parser for Recovery<'_> {
    type Halt = OverBudget;

    fn restart(&mut self) {
        self.paused = (0, 0);
    }

    fn budget(&mut self) -> &mut Budget {
        &mut self.budget
    }

    fn advance(&mut self, text: &str, offset: u32) -> Result<(), OverBudget> {
        let Read { attempt, symbols } = self.read(text, offset)?;
        if attempt.verdict == Verdict::Stopped && attempt.end == offset {
            self.paused = (offset, symbols);
        }
        Ok(())
    }

    fn attempt(&mut self, text: &str, stop: Option<u32>) -> Result<Attempt, OverBudget> {
        let Read { mut attempt, symbols } = self.read(text, stop.unwrap_or(u32::MAX))?;
        if attempt.verdict == Verdict::Matched && stop.is_some() {
            attempt.verdict = Verdict::Stopped;
        } else if attempt.verdict == Verdict::Matched {
            self.keep(symbols);
            if !self.recognizer.accepts(&mut self.budget)? {
                attempt.verdict = Verdict::Failed;
            }
        }
        Ok(attempt)
    }

    fn expected_at(&mut self, text: &str, offset: u32) -> Result<Vec<Expected>, OverBudget> {
        if !self.go_to(text, offset)? {
            return Ok(Vec::new());
        }
        let next = self.outlook.next_tokens(&mut self.recognizer, &mut self.budget)?;
        Ok(next
            .into_iter()
            .map(|(symbol, rules)| Expected { symbol, rules, offset, way: 0 })
            .collect())
    }

    fn completion(&mut self, text: &str, expected: &Expected, limit: usize) -> Vec<Piece> {
        let language = self.language;
        if !language.symbols.is_terminal(expected.symbol) {
            return Vec::new();
        }
        let first = Symbol::Terminal(TerminalId(expected.symbol.0.into()));
        // Past the budget, the trial of the first token alone says so.
        let rest = (limit > 1).then(|| self.ending(text, expected.offset, first).ok()).flatten();
        let piece = |symbol: Symbol| Piece {
            symbol: language.symbols.token_kind(symbol),
            text: language.sample(symbol).into(),
            is_spaced: true,
        };
        std::iter::once(first).chain(rest.into_iter().flatten()).take(limit).map(piece).collect()
    }

    fn tree(&mut self, text: &str) -> Result<Option<(Tree<SyntaxNode>, u32)>, OverBudget> {
        self.restart();
        self.held.clear();
        // The forest's chart takes the place of this one in memory.
        self.recognizer = self.language.recognizer(self.reads_names)?;
        let input = self.language.scanned(text, self.reads_names)?;
        let Ok(forest) = self.language.forest_of(&input)? else { return Ok(None) };
        Ok(Some((self.language.first_tree(&forest, &input)?, text.len() as u32)))
    }

    fn cause(&self, source: &str, previous: Option<Token>, found: Token) -> Option<String> {
        self.language.cause(source, previous, found)
    }
}
