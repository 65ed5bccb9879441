//! Rules whose terminals are still names, and the grammar that they make.

use base::words::number;
use base::{Diagnostic, Span, limits};
use cfg::{Grammar, Nonterminal, NonterminalId, Precedence, Rule, Symbol, Terminal, TerminalId};
use rustc_hash::FxHashMap;

#[derive(Clone)]
pub enum Named {
    Terminal(String),
    Nonterminal(NonterminalId),
}

/// Symbols, each with the place where it is written.
pub type Sequence = Vec<(Named, Span)>;

#[derive(Default)]
pub struct Draft {
    pub nonterminals: Vec<Nonterminal>,
    /// Each rule's own `right` is still empty.
    rules: Vec<(Rule, Sequence)>,
    parts: usize,
}

impl Draft {
    pub fn new(nonterminals: Vec<Nonterminal>) -> Draft {
        Draft { nonterminals, ..Draft::default() }
    }

    pub fn add_nonterminal(
        &mut self,
        name: String,
        definition: Span,
        is_helper: bool,
    ) -> NonterminalId {
        self.nonterminals.push(Nonterminal { name, definition, is_helper });
        NonterminalId(self.nonterminals.len() as u32 - 1)
    }

    pub fn add_rule(
        &mut self,
        left: NonterminalId,
        right: Sequence,
        span: Span,
    ) -> Result<&mut Rule, Diagnostic> {
        self.parts += 1 + right.len();
        check_size(self.parts, span)?;
        let index = self.rules.len();
        self.rules.push((Rule { span, ..Rule::new(left, Vec::new()) }, right));
        Ok(&mut self.rules[index].0)
    }

    /// The rules that EBNF made go last, so that the written ones keep their numbers.
    pub fn finish(
        mut self,
        start: NonterminalId,
        hidden: &[NonterminalId],
        precedence: impl Fn(&str) -> Option<Precedence>,
    ) -> Grammar {
        self.rules.sort_by_key(|(rule, _)| self.nonterminals[rule.left.0 as usize].is_helper);
        for &id in hidden.iter().filter(|&&id| id != start) {
            self.nonterminals[id.0 as usize].is_helper = true;
        }
        let (mut terminals, mut ids, mut rules) = (Vec::new(), FxHashMap::default(), Vec::new());
        for (mut rule, right) in self.rules {
            for (named, span) in right {
                rule.uses.push(span);
                rule.right.push(match named {
                    Named::Nonterminal(id) => Symbol::Nonterminal(id),
                    Named::Terminal(name) => *ids.entry(name).or_insert_with_key(|name| {
                        terminals
                            .push(Terminal { name: name.clone(), precedence: precedence(name) });
                        Symbol::Terminal(TerminalId(terminals.len() as u32 - 1))
                    }),
                });
            }
            rules.push(rule);
        }
        Grammar::new(terminals, self.nonterminals, rules, start)
    }
}

pub fn check_size(parts: usize, span: Span) -> Result<(), Diagnostic> {
    if parts <= limits::GRAMMAR_PARTS {
        return Ok(());
    }
    let most = number(limits::GRAMMAR_PARTS);
    Err(Diagnostic::limit(
        span,
        format!(
            "a grammar can have at most {most} alternatives and symbols, with its ranges written out"
        ),
    ))
}
