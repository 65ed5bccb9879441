//! What can come next, in the order and the groups that a message wants.

use super::ContextFree;
use base::syntax::SymbolId;
use base::{Budget, OverBudget};
use cfg::{NonterminalId, Recognizer, Symbol, TerminalId, Yields};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Reverse;

/// The work to find, for all the next tokens together, how soon each lets the sentence end. That
/// grows with the depth of the parse, so past this their own rules decide.
const RANKING_WORK: u64 = 20_000;

pub struct Outlook<'a> {
    language: &'a ContextFree,
    yields: Yields,
    /// For each terminal, the fewest tokens after it in a rule.
    pub rests: Vec<u32>,
    firsts: FxHashMap<NonterminalId, First>,
}

struct First {
    terminals: Vec<TerminalId>,
    /// How many nonterminals it can start with.
    height: usize,
}

impl<'a> Outlook<'a> {
    pub fn new(language: &'a ContextFree) -> Outlook<'a> {
        let (grammar, yields) = (language.grammar(), Yields::of(language.grammar()));
        let mut rests = vec![u32::MAX; grammar.terminals().len()];
        for rule in grammar.rules() {
            let mut rest = 0u32;
            for &symbol in rule.right.iter().rev() {
                if let Symbol::Terminal(TerminalId(id)) = symbol {
                    rests[id as usize] = rests[id as usize].min(rest);
                }
                rest = rest.saturating_add(yields.length(&[symbol]).unwrap_or(u32::MAX));
            }
        }
        Outlook { language, yields, rests, firsts: FxHashMap::default() }
    }

    /// The one that ends the sentence soonest is first. Each has the rule to name it by, if any.
    pub fn next_tokens(
        &mut self,
        recognizer: &mut Recognizer<'_>,
        budget: &mut Budget,
    ) -> Result<Vec<(SymbolId, Vec<SymbolId>)>, OverBudget> {
        let cfg::Expected { mut terminals, end } = recognizer.expected(budget)?;
        let grammar = self.language.grammar();
        let predicted = recognizer.predicted(budget)?.into_iter().map(|rule| grammar[rule].left);
        let groups = self.groups(predicted.collect(), &terminals, budget)?;
        terminals.sort_by_key(|id| self.rests[id.0 as usize]);
        let (position, ranking) = (recognizer.position(), &mut Budget::new(RANKING_WORK));
        let length = |&id: &TerminalId| {
            let ending = recognizer
                .feed(Symbol::Terminal(id), ranking)
                .and_then(|_| recognizer.shortest_completion(ranking));
            recognizer.roll_back(position);
            Some((ending.ok()??.len(), id))
        };
        if let Some(mut ranked) = terminals.iter().map(length).collect::<Option<Vec<_>>>() {
            ranked.sort_by_key(|&(length, _)| length);
            terminals = ranked.into_iter().map(|(_, id)| id).collect();
        }
        budget.spend(RANKING_WORK - ranking.left())?;

        let symbols = &self.language.symbols;
        let named = terminals.into_iter().map(|id| {
            let rule = groups.get(&id).map(|&rule| symbols.id(Symbol::Nonterminal(rule)));
            (symbols.id(Symbol::Terminal(id)), Vec::from_iter(rule))
        });
        Ok(end.then_some((symbols.end, Vec::new())).into_iter().chain(named).collect())
    }

    /// Gives terminals to the nonterminals that can start here with just those: the widest, and of
    /// two as wide, the inner.
    pub fn groups(
        &mut self,
        mut rules: Vec<NonterminalId>,
        terminals: &[TerminalId],
        budget: &mut Budget,
    ) -> Result<FxHashMap<TerminalId, NonterminalId>, OverBudget> {
        let grammar = self.language.grammar();
        // "An E" and "a T'" tell less than their tokens do.
        rules.retain(|&id| {
            let name = &grammar[id].name;
            let is_word =
                name.chars().filter(|c| c.is_alphabetic()).count() > 2 && !name.ends_with('\'');
            is_word && !grammar[id].is_helper && !self.is_nullable(Symbol::Nonterminal(id))
        });
        for &id in &rules {
            if !self.firsts.contains_key(&id) {
                self.firsts.insert(id, self.first(id, budget)?);
            }
        }
        rules.sort_by_key(|id| (Reverse(self.firsts[id].terminals.len()), self.firsts[id].height));
        let mut groups = FxHashMap::default();
        for id in rules {
            let own = &self.firsts[&id].terminals;
            if own.iter().all(|it| !groups.contains_key(it) && terminals.binary_search(it).is_ok())
            {
                groups.extend(own.iter().map(|&terminal| (terminal, id)));
            }
        }
        Ok(groups)
    }

    fn is_nullable(&self, symbol: Symbol) -> bool {
        self.yields.length(&[symbol]) == Some(0)
    }

    fn first(&self, of: NonterminalId, budget: &mut Budget) -> Result<First, OverBudget> {
        let grammar = self.language.grammar();
        let (mut seen, mut pending) = (FxHashSet::from_iter([Symbol::Nonterminal(of)]), vec![of]);
        while let Some(left) = pending.pop() {
            for &rule in grammar.rules_of(left) {
                for &symbol in self.yields.leading(&grammar[rule].right) {
                    budget.spend(1)?;
                    pending.extend(symbol.nonterminal().filter(|_| !seen.contains(&symbol)));
                    seen.insert(symbol);
                }
            }
        }
        let terminals = Vec::from_iter(seen.iter().filter_map(|symbol| symbol.terminal()));
        Ok(First { height: seen.len() - terminals.len(), terminals })
    }
}
