//! Numbers a grammar's symbols, and the places where each is used.

use super::lexicon::Lexicon;
use automata::{Dfa, State};
use base::syntax::{Category, Role, Site, SiteId, Symbol, SymbolId, Vocabulary};
use base::words::number;
use base::{Diagnostic, Span, limits};
use cfg::RuleId;
use notation::TextbookGrammar;

/// The [`Lexicon`]'s kinds come first, then the fixed symbols, then the nonterminals.
pub struct Symbols {
    pub vocabulary: Vocabulary,
    /// For each symbol, a short text that the scanner takes as that token.
    pub samples: Vec<Option<String>>,
    pub comments: Vec<SymbolId>,
    pub space: SymbolId,
    pub unknown: SymbolId,
    /// The kind of token that a nonterminal is in a sentential form.
    pub unexpanded: SymbolId,
    pub end: SymbolId,
    terminal_count: u16,
    first_nonterminal: u16,
    /// For each rule, the site of its first symbol.
    pub(super) first_sites: Vec<u16>,
}

fn symbol(name: &str, role: Role) -> Symbol {
    Symbol { name: name.to_owned(), role, spelling: None, definition: None, is_named_node: false }
}

impl Symbols {
    pub(super) fn check_size(definition: &TextbookGrammar) -> Result<(), Diagnostic> {
        let grammar = &definition.grammar;
        let uses: usize = grammar.rules().iter().map(|rule| rule.right.len()).sum();
        let symbols =
            grammar.terminals().len() + grammar.nonterminals().len() + definition.skipped.len();
        if uses + symbols <= limits::GRAMMAR_SYMBOLS {
            return Ok(());
        }
        let limit = number(limits::GRAMMAR_SYMBOLS);
        Err(Diagnostic::limit(
            Span::at(0),
            format!("the grammar is longer than the limit of {limit} symbols"),
        )
        .with_hint("try a part of it"))
    }

    pub(super) fn new(definition: &TextbookGrammar, lexicon: &Lexicon, scanner: &Dfa) -> Symbols {
        let (grammar, terminal_count) = (&definition.grammar, definition.patterns.len());
        let mut first_states: Vec<Option<State>> = vec![None; lexicon.kinds.len()];
        for state in scanner.states() {
            if let Some(kind) = scanner.accepts(state) {
                first_states[kind.0 as usize].get_or_insert(state);
            }
        }
        let skipped = definition.skipped.iter().map(Some);
        let mut patterns = definition.patterns.iter().map(Option::as_ref).chain(skipped);
        let (mut symbols, mut samples) = (Vec::new(), Vec::new());
        for (index, kind) in lexicon.kinds.iter().enumerate() {
            let spelling = lexicon.fixed_text(kind).filter(|_| index < terminal_count);
            let sample = first_states[index].map(|state| match kind.is_spelt(&kind.name) {
                true => kind.name.clone(),
                false => scanner.string_to(state),
            });
            let text = sample.as_deref().or(spelling.as_deref()).unwrap_or("x");
            let category = match kind.class {
                Some(class) => class,
                None if index < terminal_count => Category::of_sample(text, spelling.is_some()),
                None if text.trim().is_empty() || index + 1 == lexicon.kinds.len() => {
                    Category::Space
                }
                None => Category::Comment,
            };
            let definition = patterns.next().flatten().map(|pattern| pattern.span);
            symbols.push(Symbol {
                spelling,
                definition,
                ..symbol(&kind.name, Role::Token(category))
            });
            samples.push(sample);
        }
        Symbols::of_tokens(grammar, symbols, samples)
    }

    /// The kinds of token start with the terminals, and end with whitespace.
    pub(super) fn of_tokens(
        grammar: &cfg::Grammar,
        mut symbols: Vec<Symbol>,
        mut samples: Vec<Option<String>>,
    ) -> Symbols {
        let ids = || (0..).map(SymbolId).zip(&symbols);
        let is_comment =
            |(_, symbol): &(SymbolId, &Symbol)| symbol.category() == Some(Category::Comment);
        let comments = ids().filter(is_comment).map(|(id, _)| id).collect();

        let space = SymbolId(symbols.len() as u16 - 1);
        let fixed = [
            ("unknown", Role::Token(Category::Unknown)),
            ("nonterminal", Role::Token(Category::Name)),
            ("$", Role::End),
        ];
        let [unknown, unexpanded, end] = fixed.map(|(name, role)| {
            symbols.push(symbol(name, role));
            SymbolId(symbols.len() as u16 - 1)
        });
        let first_nonterminal = symbols.len() as u16;
        symbols.extend(grammar.nonterminals().iter().map(|it| Symbol {
            definition: Some(it.definition).filter(|_| !it.is_helper),
            is_named_node: !it.is_helper,
            ..symbol(&it.name, if it.is_helper { Role::HiddenRule } else { Role::Rule })
        }));
        samples.resize(symbols.len(), None);

        let sites =
            (0..symbols.len() as u16).map(|id| Site { symbol: SymbolId(id), span: None }).collect();
        let mut all = Symbols {
            vocabulary: Vocabulary { symbols, sites },
            samples,
            comments,
            space,
            unknown,
            unexpanded,
            end,
            terminal_count: grammar.terminals().len() as u16,
            first_nonterminal,
            first_sites: Vec::new(),
        };
        for rule in grammar.rules() {
            all.first_sites.push(all.vocabulary.sites.len() as u16);
            for (position, &used) in rule.right.iter().enumerate() {
                let symbol = all.id(used);
                let is_written = all.vocabulary[symbol].role != Role::HiddenRule;
                let span = rule.uses.get(position).copied().filter(|_| is_written);
                all.vocabulary.sites.push(Site { symbol, span });
            }
        }
        all
    }

    pub fn id(&self, symbol: cfg::Symbol) -> SymbolId {
        match symbol {
            cfg::Symbol::Terminal(id) => SymbolId(id.0 as u16),
            cfg::Symbol::Nonterminal(id) => SymbolId(self.first_nonterminal + id.0 as u16),
        }
    }

    /// The kind of token that `symbol` is in a source.
    pub fn token_kind(&self, symbol: cfg::Symbol) -> SymbolId {
        symbol.terminal().map_or(self.unexpanded, |_| self.id(symbol))
    }

    pub fn is_terminal(&self, symbol: SymbolId) -> bool {
        symbol.0 < self.terminal_count
    }

    pub fn site(&self, rule: RuleId, position: usize) -> SiteId {
        SiteId(self.first_sites[rule.0 as usize] + position as u16)
    }
}
