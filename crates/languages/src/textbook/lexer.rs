//! Splits a source into tokens by longest match, one at a time, so that a repair reads only what it needs.

use super::ContextFree;
use super::lexicon::Lexicon;
use automata::{Dfa, State, TooLarge};
use base::syntax::{SymbolId, Token, Vocabulary};
use base::{Budget, Diagnostic, OverBudget, Span, after_bom, limits};
use cfg::{Symbol, TerminalId};
use notation::TextbookGrammar;
use rustc_hash::FxHashSet;

/// A scanner that reads further than this past a token's end remembers, at offsets this far apart,
/// the states that led nowhere. So backing up stays linear (Reps, 1998).
const STRIDE: usize = 32;

pub struct Lexer {
    dfa: Dfa,
    ascii_classes: Vec<usize>,
    /// What a source can name a symbol by, in order: nonterminals, and terminals that have a pattern.
    names: Vec<(String, Symbol)>,
}

impl Lexer {
    pub fn new(definition: &TextbookGrammar, lexicon: &Lexicon) -> Result<Lexer, Diagnostic> {
        let dfa = lexicon.dfa(0..lexicon.kinds.len()).map_err(|_: TooLarge| {
            Diagnostic::limit(
                Span::at(0),
                "the scanner for this grammar's terminals is past the limit",
            )
            .with_hint("try fewer or shorter terminals, or smaller counts in their patterns")
        })?;
        let grammar = &definition.grammar;
        let mut names = Vec::new();
        for id in grammar.nonterminal_ids().filter(|&id| !grammar[id].is_helper) {
            let name = &grammar[id].name;
            names.extend(
                [name.clone(), format!("<{name}>")].map(|it| (it, Symbol::Nonterminal(id))),
            );
        }
        for id in grammar.terminal_ids().filter(|id| definition.patterns[id.0 as usize].is_some()) {
            names.push((grammar[id].name.clone(), Symbol::Terminal(id)));
        }
        names.sort();
        let ascii_classes = ('\0'..='\x7F').map(|c| dfa.alphabet().class_of(c)).collect();
        Ok(Lexer { dfa, ascii_classes, names })
    }

    pub fn dfa(&self) -> &Dfa {
        &self.dfa
    }

    /// The longest name that `text` starts with.
    fn name(&self, text: &str) -> Option<(usize, Symbol)> {
        let (mut names, mut longest) = (&self.names[..], None);
        for (at, byte) in text.bytes().enumerate() {
            let key = |(name, _): &(String, Symbol)| name.as_bytes().get(at).copied();
            names = &names[names.partition_point(|it| key(it) < Some(byte))..];
            names = &names[..names.partition_point(|it| key(it) == Some(byte))];
            let Some((name, symbol)) = names.first() else { break };
            if name.len() == at + 1 {
                longest = Some((at + 1, *symbol));
            }
        }
        longest
    }
}

#[derive(Clone, Copy)]
pub struct Lexeme {
    pub token: Token,
    /// `None` for trivia and unknown text.
    pub symbol: Option<Symbol>,
    /// Whether it is the name of its symbol, where the scanner alone would not take it so.
    pub is_name: bool,
}

pub struct Scanner<'a> {
    language: &'a ContextFree,
    reads_names: bool,
    budget: Budget,
    dead_ends: FxHashSet<(State, u32)>,
}

impl<'a> Scanner<'a> {
    pub fn new(language: &'a ContextFree, reads_names: bool) -> Scanner<'a> {
        Scanner { language, reads_names, budget: Budget::new(0), dead_ends: FxHashSet::default() }
    }

    /// Those of `text` from `start` on.
    pub fn lexemes(
        &mut self,
        text: &str,
        mut start: u32,
    ) -> impl Iterator<Item = Result<Lexeme, OverBudget>> {
        self.dead_ends = FxHashSet::default();
        self.budget =
            Budget::new(limits::PARSE_STEPS + limits::PARSE_STEPS_PER_BYTE * text.len() as u64);
        std::iter::from_fn(move || {
            let lexeme = ((start as usize) < text.len()).then(|| self.lexeme(text, start))?;
            start = lexeme.map_or(u32::MAX, |lexeme| lexeme.token.span.end);
            Some(lexeme)
        })
    }

    fn lexeme(&mut self, text: &str, start: u32) -> Result<Lexeme, OverBudget> {
        let ContextFree { symbols, lexer, lexicon, .. } = self.language;
        let plain = |end: u32, kind: SymbolId| Lexeme {
            token: Token { span: Span::new(start, end), symbol: kind },
            symbol: Some(Symbol::Terminal(TerminalId(kind.0.into())))
                .filter(|_| symbols.is_terminal(kind)),
            is_name: false,
        };
        if start < after_bom(text) {
            return Ok(plain(after_bom(text), symbols.space));
        }
        let longest = self.longest(text, start)?;
        if let Some((length, symbol)) =
            self.reads_names.then(|| lexer.name(&text[start as usize..])).flatten()
        {
            let span = Span::new(start, start + length as u32);
            let is_beaten = longest.is_some_and(|(end, kind)| {
                let is_own = kind == symbols.id(symbol)
                    || lexicon.kinds[usize::from(kind.0)].is_spelt(span.of(text));
                end > span.end || (end == span.end && is_own)
            });
            if !is_beaten {
                let token = Token { span, symbol: symbols.token_kind(symbol) };
                return Ok(Lexeme { token, symbol: Some(symbol), is_name: true });
            }
        }
        let Some((mut end, kind)) = longest else {
            let end = repair::unknown_end(text, start, |at| Ok(self.longest(text, at)?.is_some()))?;
            return Ok(plain(end, symbols.unknown));
        };
        while kind == symbols.space
            && text.as_bytes().get(end as usize).is_some_and(u8::is_ascii_whitespace)
            && self.longest(text, end)? == Some((end + 1, kind))
        {
            end += 1;
        }
        Ok(plain(end, kind))
    }

    fn longest(&mut self, text: &str, start: u32) -> Result<Option<(u32, SymbolId)>, OverBudget> {
        let Lexer { dfa, ascii_classes, .. } = &self.language.lexer;
        let (mut state, mut longest, mut passed) = (State::START, None, Vec::new());
        let (mut end, mut last_end) = (start as usize, start as usize);
        for c in text[start as usize..].chars() {
            let class = ascii_classes
                .get(c as usize)
                .copied()
                .unwrap_or_else(|| dfa.alphabet().class_of(c));
            let Some(next) = dfa.row(state)[class] else { break };
            (state, end) = (next, end + c.len_utf8());
            if let Some(kind) = dfa.accepts(state) {
                (longest, last_end) = (Some((end as u32, SymbolId(kind.0 as u16))), end);
                passed.clear();
            } else if end - last_end > STRIDE && end % STRIDE < c.len_utf8() {
                if self.dead_ends.contains(&(state, end as u32)) {
                    break;
                }
                passed.push((state, end as u32));
            }
        }
        self.dead_ends.extend(passed);
        self.budget.spend((end - start as usize) as u64)?;
        Ok(longest)
    }
}

impl repair::Scanner for Scanner<'_> {
    type Halt = OverBudget;

    fn vocabulary(&self) -> &Vocabulary {
        &self.language.symbols.vocabulary
    }

    fn tokens(
        &mut self,
        source: &str,
        span: Span,
    ) -> impl Iterator<Item = Result<Token, OverBudget>> {
        self.lexemes(&source[..span.end as usize], span.start).map(|lexeme| Ok(lexeme?.token))
    }
}
