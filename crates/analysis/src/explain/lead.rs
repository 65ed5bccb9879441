//! For one lookahead, the shortest strings that start with it.

use super::places::Places;
use crate::Lookahead;
use cfg::{NonterminalId, RuleId, Symbol};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The lookahead comes from the symbol at `at`, and those before it vanish.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Lead {
    /// How much longer the string is than the shortest of all.
    pub extra: u32,
    pub at: usize,
}

pub struct Leads {
    pub lookahead: Lookahead,
    best: Vec<Option<(RuleId, Lead)>>,
}

impl Leads {
    /// Dijkstra's algorithm, up from the rules that start with the lookahead itself.
    pub fn of(places: &Places, lookahead: Lookahead) -> Leads {
        let grammar = places.grammar;
        let mut leads = Leads { lookahead, best: vec![None; grammar.nonterminals().len()] };
        let reach: Vec<usize> =
            grammar.rules().iter().map(|it| places.sets.leading(&it.right).len()).collect();
        let through = |rule: RuleId, inner: Lead| {
            let least = places.yields.length(&[Symbol::Nonterminal(grammar[rule].left)])?;
            let extra = (places.length(Some(rule))? - least).saturating_add(inner.extra);
            (inner.at < reach[rule.0 as usize]).then_some(Reverse((Lead { extra, ..inner }, rule)))
        };
        let direct = |rule: RuleId| through(rule, leads.in_string(places, &grammar[rule].right)?);
        let mut queue: BinaryHeap<_> = grammar.rule_ids().filter_map(direct).collect();
        while let Some(Reverse((lead, rule))) = queue.pop() {
            let left = grammar[rule].left.0 as usize;
            if leads.best[left].is_none() {
                leads.best[left] = Some((rule, lead));
                let users = places.uses[left].iter();
                queue.extend(users.filter_map(|&(user, at)| through(user, Lead { at, ..lead })));
            }
        }
        leads
    }

    pub fn of_nonterminal(&self, id: NonterminalId) -> Option<(RuleId, Lead)> {
        self.best[id.0 as usize]
    }

    pub fn in_string(&self, places: &Places, symbols: &[Symbol]) -> Option<Lead> {
        let lead = |(at, &symbol): (usize, &Symbol)| match symbol {
            Symbol::Terminal(id) => (self.lookahead == id.into()).then_some(Lead { extra: 0, at }),
            Symbol::Nonterminal(id) => self.of_nonterminal(id).map(|(_, lead)| Lead { at, ..lead }),
        };
        places.sets.leading(symbols).iter().enumerate().filter_map(lead).min()
    }
}
