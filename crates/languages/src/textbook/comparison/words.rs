//! What each terminal of a grammar is compared as.

use super::Words;
use crate::ContextFree;
use automata::{Dfa, State};
use base::Diagnostic;
use base::syntax::Category;
use base::words::quoted;
use cfg::{Symbol, Terminal, TerminalId};
use std::collections::BTreeSet;

/// A class of fewer characters than the digits is taken to be written out, letter by letter.
const WIDE_CLASS: usize = 10;

impl ContextFree {
    fn terminal_symbol(&self, id: TerminalId) -> &base::syntax::Symbol {
        &self.symbols.vocabulary[self.symbols.id(Symbol::Terminal(id))]
    }

    fn class_of(&self, id: TerminalId) -> Option<Category> {
        self.lexicon.kinds[id.0 as usize].class
    }

    /// Each terminal, in `other`'s words where that spells it with several, or if `adopts_names`, has it under another name.
    pub(super) fn words_beside(&self, other: &ContextFree, adopts_names: bool) -> Words {
        let names_of = |language: &ContextFree| {
            BTreeSet::from_iter(language.grammar().terminals().iter().map(|it| it.name.clone()))
        };
        let (own_names, other_names) = (names_of(self), names_of(other));
        let words = |id: TerminalId| {
            let Terminal { name, precedence } = &self.grammar()[id];
            if other_names.contains(name) {
                return None;
            }
            let theirs = match (self.class_of(id), &self.terminal_symbol(id).spelling) {
                (Some(class), _) => vec![
                    other.grammar().terminal_ids().find(|&it| other.class_of(it) == Some(class))?,
                ],
                (None, spelling) => {
                    let input = other
                        .scanned(spelling.as_deref()?, false)
                        .ok()
                        .filter(|it| !it.has_unknown)?;
                    let fixed = |symbol: &Symbol| {
                        symbol.terminal().filter(|&it| other.terminal_symbol(it).spelling.is_some())
                    };
                    input.symbols.iter().map(fixed).collect::<Option<_>>()?
                }
            };
            let names =
                Vec::from_iter(theirs.into_iter().map(|it| other.grammar()[it].name.clone()));
            let is_taken = match &names[..] {
                [] => false,
                [only] => adopts_names && !own_names.contains(only),
                _ => precedence.is_none() && name.chars().all(char::is_alphanumeric),
            };
            is_taken.then_some(names)
        };
        let grammar = self.grammar();
        grammar
            .terminal_ids()
            .map(|id| words(id).unwrap_or_else(|| vec![grammar[id].name.clone()]))
            .collect()
    }

    /// How a terminal is spelt beside `dfa`, or why it cannot be.
    pub(super) fn characters(&self, id: TerminalId, dfa: &Dfa) -> Result<Vec<String>, Diagnostic> {
        let (symbol, terminal) = (self.terminal_symbol(id), &self.grammar()[id]);
        let sites = &self.symbols.vocabulary.sites;
        let used = || {
            sites
                .iter()
                .filter(|site| site.symbol == self.symbols.id(Symbol::Terminal(id)))
                .find_map(|site| site.span)
        };
        let refusal = |why: &str, hint: String| {
            let message = format!(
                "this grammar cannot be compared with a regular language, which reads characters: {} {why}",
                quoted(&terminal.name)
            );
            Diagnostic::error(symbol.definition.or_else(used).unwrap_or_default(), message)
                .with_hint(hint)
        };
        // As in `id(+id)*`, where the expression spells the token's name too.
        let is_spelt_out = self.class_of(id).is_some()
            && dfa.states().any(|from| {
                let read = |state: State, c: char| {
                    dfa.read(state, c).filter(|_| {
                        dfa.alphabet().classes()[dfa.alphabet().class_of(c)].len() < WIDE_CLASS
                    })
                };
                terminal.name.chars().try_fold(from, read).is_some()
            });
        let Some(spelling) = symbol.spelling.as_deref().or(is_spelt_out.then_some(&*terminal.name))
        else {
            let hint = match self.class_of(id) {
                Some(_) => format!(
                    "write {} for it in the expression too, or use one letter for it in both",
                    quoted(&terminal.name)
                ),
                None => "use one letter for it in both".to_owned(),
            };
            return Err(refusal("is a token that stands for many texts", hint));
        };
        let characters = Vec::from_iter(spelling.chars().map(String::from));
        if characters.len() != 1 && terminal.precedence.is_some() {
            return Err(refusal(
                "has a precedence and several characters",
                "use one character for it in both".to_owned(),
            ));
        }
        Ok(characters)
    }
}
