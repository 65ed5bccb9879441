//! Tokens by longest match, for text that no parse has split.

use crate::machine::{Halt, Machine, Outcome, State, Watch};
use crate::program::{NO_GUARD, Pc, Program};
use base::syntax::{SymbolId, Token, Vocabulary};
use base::{Budget, Span, after_bom};

pub struct Scanner<'a> {
    program: &'a Program,
    machine: Machine<'a>,
    state: State,
    /// For each byte that has come up, the tokens that can start with it.
    starting_with: Vec<Option<Vec<(Pc, SymbolId)>>>,
}

impl<'a> Scanner<'a> {
    pub fn new(program: &'a Program, origin: u32, budget: Budget) -> Scanner<'a> {
        let machine = Machine::new(program, origin, budget);
        Scanner { program, machine, state: State::default(), starting_with: vec![None; 256] }
    }

    fn token(&mut self, text: &str, start: u32) -> Result<Token, Halt> {
        if start < after_bom(text) {
            return Ok(Token {
                span: Span::new(0, after_bom(text)),
                symbol: self.program.vocabulary.site(self.program.sites.bom).symbol,
            });
        }
        let spaces = text.as_bytes()[start as usize..]
            .iter()
            .take_while(|&&byte| self.program.spaces.contains(byte))
            .count();
        if spaces > 0 {
            return Ok(Token {
                span: Span::new(start, start + spaces as u32),
                symbol: self.program.vocabulary.site(self.program.sites.space).symbol,
            });
        }
        if let Some(token) = self.longest(text, start)? {
            return Ok(token);
        }
        let end = repair::unknown_end(text, start, |at| Ok(self.longest(text, at)?.is_some()))?;
        Ok(Token {
            span: Span::new(start, end),
            symbol: self.program.vocabulary.site(self.program.sites.unknown).symbol,
        })
    }

    fn longest(&mut self, text: &str, start: u32) -> Result<Option<Token>, Halt> {
        let program = self.program;
        let byte = text.as_bytes()[start as usize];
        let candidates = self.starting_with[usize::from(byte)].get_or_insert_with(|| {
            let can_start = |pc: Pc| {
                program.call_at(pc).is_some_and(|call| {
                    call.guard == NO_GUARD || program.guards[call.guard as usize].contains(byte)
                })
            };
            let kinds = program.token_calls.iter().zip(&program.token_kinds);
            kinds.filter(|&(&pc, _)| can_start(pc)).map(|(&pc, kind)| (pc, kind.symbol)).collect()
        });
        let mut best: Option<Token> = None;
        for &(pc, symbol) in candidates.iter() {
            self.state.restart(pc, start);
            match self.machine.run(&mut self.state, text, Watch::Nothing) {
                Ok(Outcome::Matched { end }) if end > best.map_or(start, |best| best.span.end) => {
                    best = Some(Token { span: Span::new(start, end), symbol });
                }
                // On its own, a token has no stack to read.
                Ok(_) | Err(Halt::EmptyStack(_) | Halt::Endless(_)) => {}
                Err(halt) => return Err(halt),
            }
        }
        Ok(best)
    }
}

impl repair::Scanner for Scanner<'_> {
    type Halt = Halt;

    fn vocabulary(&self) -> &Vocabulary {
        &self.program.vocabulary
    }

    fn tokens(&mut self, source: &str, span: Span) -> impl Iterator<Item = Result<Token, Halt>> {
        let text = &source[..span.end as usize];
        self.machine.memo = Default::default();
        let mut pos = span.start;
        std::iter::from_fn(move || {
            let token = (pos < span.end).then(|| self.token(text, pos))?;
            pos = token.map_or(span.end, |token| token.span.end);
            Some(token)
        })
    }
}
