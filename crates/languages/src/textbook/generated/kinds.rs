//! The kinds of token of a Flex lexer: the grammar's terminals, then the lexer's other tokens.

use super::super::Symbols;
use base::syntax::{Category, Role, Symbol, SymbolId};
use base::words::number;
use base::{Diagnostic, Span, limits};
use bison::{Declared, GrammarFile, Supply};
use flex::{Lexeme, LexemeKind, Lexer, Rule, Token, TokenId};
use rustc_hash::FxHashMap;

/// The most texts that are tried as the sample of one token.
const SAMPLES_TRIED: usize = 8;

pub struct Kinds {
    pub lexer: Lexer,
    /// For each terminal.
    pub supplies: Vec<Supply>,
    /// For each of the lexer's tokens.
    symbols: Vec<SymbolId>,
    /// For each of its rules, the kind of what it skips.
    skipped: Vec<SymbolId>,
    space: SymbolId,
    unknown: SymbolId,
}

/// Whether it is a character, and its name.
pub fn key(declared: &Declared) -> (bool, String) {
    (declared.is_character, declared.name.clone())
}

pub fn key_of(token: Token<'_>) -> (bool, String) {
    (matches!(token, Token::Char(_)), token.to_string())
}

impl Kinds {
    pub fn new(file: &GrammarFile, mut lexer: Lexer) -> Result<(Kinds, Symbols), Diagnostic> {
        file.adapt(&mut lexer);
        if lexer.token_count() > limits::BISON_SYMBOLS {
            let message = format!(
                "the lexer has more tokens than the limit of {}",
                number(limits::BISON_SYMBOLS)
            );
            return Err(Diagnostic::limit(Span::at(0), message));
        }
        let grammar = &file.grammar;
        let mut rules: Vec<Vec<&Rule>> = vec![Vec::new(); lexer.token_count()];
        for rule in &lexer.rules {
            rule.tokens().for_each(|token| rules[token.0 as usize].push(rule));
        }
        let ids = || (0..lexer.token_count() as u32).map(TokenId);
        let by_key = FxHashMap::from_iter(ids().map(|id| (key_of(lexer.token(id)), id)));
        let of_terminal = |id: cfg::TerminalId| {
            (
                grammar[id].name.clone(),
                by_key.get(&key(file.declared(cfg::Symbol::Terminal(id)))).copied(),
            )
        };
        let mut kinds: Vec<(String, Option<TokenId>)> =
            grammar.terminal_ids().map(of_terminal).collect();
        let mut numbers: Vec<Option<u16>> = vec![None; lexer.token_count()];
        (0..).zip(&kinds).for_each(|(at, kind)| {
            kind.1.into_iter().for_each(|id| numbers[id.0 as usize] = Some(at))
        });
        for id in ids().filter(|id| !rules[id.0 as usize].is_empty()) {
            numbers[id.0 as usize].get_or_insert_with(|| {
                kinds.push((lexer.token(id).to_string(), Some(id)));
                kinds.len() as u16 - 1
            });
        }

        let (mut symbols, mut samples, mut supplies) = (Vec::new(), Vec::new(), Vec::new());
        for (index, (name, token)) in kinds.into_iter().enumerate() {
            let own = token.map_or(&[][..], |id| &rules[id.0 as usize]);
            let character = token.and_then(|id| {
                if let Token::Char(c) = lexer.token(id) { Some(c.to_string()) } else { None }
            });
            let first = own.first().and_then(|rule| rule.spelling.clone());
            let is_error = file.error.is_some_and(|id| id.0 as usize == index);
            let spelling = character
                .or(first.filter(|_| own.iter().all(|it| it.spelling == own[0].spelling)))
                .or(is_error.then(|| name.clone()));
            let category = match (&spelling, own.first()) {
                (Some(text), _) => Category::of_sample(text, true),
                (None, Some(rule))
                    if !matches!(
                        rule.category,
                        Category::Space | Category::Comment | Category::Unknown
                    ) =>
                {
                    rule.category
                }
                (None, rule) => {
                    if rule.is_some() {
                        Category::Punctuation
                    } else {
                        Category::Name
                    }
                }
            };
            let has_value = own.iter().any(|rule| rule.sets_value());
            let is_terminal = index < grammar.terminals().len();
            let misses = |rule: &&Rule| {
                let finds = |field| file.finds_value(cfg::TerminalId(index as u32), field);
                rule.fields().next().is_some() && rule.fields().all(|it| finds(it) == Some(false))
            };
            supplies.push(match (&spelling, has_value) {
                _ if own.is_empty() => Supply::Unknown,
                (_, false) if own.iter().any(|it| it.may_set_value()) => Supply::Unknown,
                _ if is_terminal && own.iter().any(misses) => Supply::OtherField,
                (None, _) => Supply::Text { has_value },
                (Some(_), true) => Supply::Constant,
                (Some(_), false) => Supply::Sign,
            });
            samples.push(
                token
                    .filter(|_| is_terminal)
                    .and_then(|id| sample(&lexer, id, spelling.as_deref())),
            );
            symbols.push(Symbol { spelling, ..kind(name, category) });
        }
        let comment = SymbolId(symbols.len() as u16);
        symbols.extend([
            kind("comment".to_owned(), Category::Comment),
            kind(crate::repaired::WHITESPACE.to_owned(), Category::Space),
        ]);
        let all = Symbols::of_tokens(grammar, symbols, samples);
        let skipped =
            |rule: &Rule| if rule.category == Category::Space { all.space } else { comment };
        let kinds = Kinds {
            symbols: numbers.into_iter().map(|it| it.map_or(all.unknown, SymbolId)).collect(),
            skipped: lexer.rules.iter().map(skipped).collect(),
            space: all.space,
            unknown: all.unknown,
            supplies,
            lexer,
        };
        Ok((kinds, all))
    }

    #[inline]
    pub fn symbol(&self, lexeme: &Lexeme) -> SymbolId {
        match lexeme.kind {
            LexemeKind::Token(token) => self.symbols[token.0 as usize],
            LexemeKind::Skipped => {
                lexeme.rule.map_or(self.space, |rule| self.skipped[rule.0 as usize])
            }
            LexemeKind::Unmatched | LexemeKind::Unread => self.unknown,
        }
    }

    pub fn token_of(&self, symbol: SymbolId) -> Option<TokenId> {
        let at = self.symbols.iter().position(|&it| it == symbol && it != self.unknown)?;
        Some(TokenId(at as u32))
    }
}

fn kind(name: String, category: Category) -> Symbol {
    Symbol {
        name,
        role: Role::Token(category),
        spelling: None,
        definition: None,
        is_named_node: false,
    }
}

/// A short text that the lexer takes as just this token.
fn sample(lexer: &Lexer, token: TokenId, spelling: Option<&str>) -> Option<String> {
    let is_sample = |text: &String| {
        let lexemes = lexer.scan(text).lexemes.into_iter().filter(|it| !it.span.is_empty());
        lexemes.map(|it| it.kind).eq([LexemeKind::Token(token)])
    };
    spelling.map(str::to_owned).filter(is_sample).or_else(|| {
        let dfa = lexer.token_table(token).ok()?.dfa;
        let texts =
            dfa.states().filter(|&it| dfa.accepts(it).is_some()).map(|it| dfa.string_to(it));
        let plain = ["x", "X", "1", "\"\""].map(str::to_owned);
        plain.into_iter().chain(texts.take(SAMPLES_TRIED)).find(is_sample)
    })
}
