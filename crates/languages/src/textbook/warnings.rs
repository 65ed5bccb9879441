//! The parts of a grammar that can never be used.

use super::Symbols;
use base::words::quoted;
use base::{Diagnostic, limits};
use cfg::{Grammar, NonterminalId};
use notation::TextbookGrammar;
use rustc_hash::FxHashSet;

/// `starts` are the grammar's own and the chosen one. To choose another does not make the first a mistake.
pub fn useless_symbols(grammar: &Grammar, starts: [NonterminalId; 2]) -> Vec<Diagnostic> {
    let is_named = |id: &NonterminalId| !grammar[*id].is_helper;
    let unproductive = cfg::unproductive(grammar).into_iter().filter(is_named).map(|id| {
        let so = if id == starts[1] { "the language is empty" } else { "no tree can use it" };
        let message = format!("{} is unproductive: it derives no string of terminals, so {so}", quoted(&grammar[id].name));
        Diagnostic::warning(grammar[id].definition, message)
            .with_hint("each of its alternatives needs an unproductive symbol: add one that ends the recursion")
    });
    let from_chosen =
        FxHashSet::from_iter(cfg::unreachable(&grammar.clone().with_start(starts[1])));
    let unreachable =
        cfg::unreachable(grammar).into_iter().filter(|id| is_named(id) && from_chosen.contains(id));
    let unreachable = unreachable.map(|id| {
        let [name, start] = [id, starts[1]].map(|id| quoted(&grammar[id].name));
        let message = format!("{name} is unreachable: no derivation from {start} uses it");
        Diagnostic::warning(grammar[id].definition, message)
            .with_hint("use it in another rule, check its spelling, or make it the start by putting its rule first")
    });
    unproductive.take(limits::WARNINGS).chain(unreachable.take(limits::WARNINGS)).collect()
}

pub fn hidden_patterns(definition: &TextbookGrammar, symbols: &Symbols) -> Vec<Diagnostic> {
    let terminals =
        definition.grammar.terminals().iter().zip(&definition.patterns).zip(&symbols.samples);
    let hidden = terminals.filter(|(_, sample)| sample.is_none()).filter_map(|((terminal, pattern), _)| {
        let message = format!("the scanner never finds {}: another terminal takes every text that it matches", quoted(&terminal.name));
        let hint = "of two matches of one length, a terminal's own spelling wins, and then the earlier pattern";
        Some(Diagnostic::warning(pattern.as_ref()?.span, message).with_hint(hint))
    });
    hidden.take(limits::WARNINGS).collect()
}
