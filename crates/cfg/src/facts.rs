//! What the rules alone say about each nonterminal.

use crate::{Grammar, NonterminalId, RuleId, Symbol, TerminalId};
use base::{Budget, OverBudget};
use fixedbitset::FixedBitSet;
use std::{cmp::Reverse, collections::BinaryHeap};

/// A shortest string of terminals for each nonterminal that derives one.
#[derive(Clone, Debug)]
pub struct Yields {
    shortest: Vec<Option<(u32, RuleId)>>,
}

impl Yields {
    /// Knuth's generalisation of Dijkstra's algorithm (1977).
    pub fn of(grammar: &Grammar) -> Yields {
        let mut yields = Yields { shortest: vec![None; grammar.nonterminals().len()] };
        let mut users = vec![Vec::new(); grammar.nonterminals().len()];
        let mut unknown = vec![0; grammar.rules().len()];
        let mut ready = BinaryHeap::new();
        for rule in grammar.rule_ids() {
            for used in grammar[rule].right.iter().filter_map(|symbol| symbol.nonterminal()) {
                users[used.0 as usize].push(rule);
                unknown[rule.0 as usize] += 1;
            }
            ready.extend(yields.length(&grammar[rule].right).map(|length| Reverse((length, rule))));
        }
        while let Some(Reverse((length, rule))) = ready.pop() {
            let left = grammar[rule].left.0 as usize;
            if yields.shortest[left].is_some() {
                continue;
            }
            yields.shortest[left] = Some((length, rule));
            for &user in &users[left] {
                unknown[user.0 as usize] -= 1;
                if unknown[user.0 as usize] == 0 {
                    let length = yields.length(&grammar[user].right);
                    ready.extend(length.map(|length| Reverse((length, user))));
                }
            }
        }
        yields
    }

    /// The length of the shortest string that `symbols` derive, or `u32::MAX` if it is longer.
    pub fn length(&self, symbols: &[Symbol]) -> Option<u32> {
        symbols.iter().try_fold(0u32, |sum, symbol| match symbol {
            Symbol::Terminal(_) => Some(sum.saturating_add(1)),
            Symbol::Nonterminal(id) => Some(sum.saturating_add(self.shortest[id.0 as usize]?.0)),
        })
    }

    /// The rule at the root of a tree for the shortest string.
    pub fn rule(&self, left: NonterminalId) -> Option<RuleId> {
        Some(self.shortest[left.0 as usize]?.1)
    }

    pub(crate) fn is_nullable(&self, symbol: Symbol) -> bool {
        self.length(&[symbol]) == Some(0)
    }

    /// A shortest string that `symbols` derive. It can be exponentially longer than the grammar.
    pub fn string(
        &self,
        grammar: &Grammar,
        symbols: &[Symbol],
        budget: &mut Budget,
    ) -> Result<Option<Vec<TerminalId>>, OverBudget> {
        let Some(length) = self.length(symbols) else { return Ok(None) };
        budget.spend(length.into())?;
        let mut string = Vec::new();
        let mut pending: Vec<Symbol> = symbols.iter().rev().copied().collect();
        while let Some(symbol) = pending.pop() {
            budget.spend(1)?;
            match symbol {
                Symbol::Terminal(id) => string.push(id),
                Symbol::Nonterminal(id) => {
                    if let Some((1.., rule)) = self.shortest[id.0 as usize] {
                        pending.extend(grammar[rule].right.iter().rev());
                    }
                }
            }
        }
        Ok(Some(string))
    }
}

/// The nonterminals that derive no string of terminals.
pub fn unproductive(grammar: &Grammar) -> Vec<NonterminalId> {
    let yields = Yields::of(grammar);
    grammar.nonterminal_ids().filter(|id| yields.shortest[id.0 as usize].is_none()).collect()
}

/// The nonterminals that are in no sentential form.
pub fn unreachable(grammar: &Grammar) -> Vec<NonterminalId> {
    let reached = reach(grammar, grammar.start(), |right| right);
    reached.zeroes().map(|id| NonterminalId(id as u32)).collect()
}

/// `from`, and the nonterminals that it leads to through the chosen part of each right side.
pub(crate) fn reach(
    grammar: &Grammar,
    from: NonterminalId,
    part: impl Fn(&[Symbol]) -> &[Symbol],
) -> FixedBitSet {
    let mut reached = FixedBitSet::with_capacity(grammar.nonterminals().len());
    let mut pending = vec![from];
    while let Some(left) = pending.pop() {
        if !reached.put(left.0 as usize) {
            let symbols = grammar.rules_of(left).iter().flat_map(|&id| part(&grammar[id].right));
            pending.extend(symbols.filter_map(|symbol| symbol.nonterminal()));
        }
    }
    reached
}

impl Yields {
    /// The symbols of `right` that have only nullable ones before them.
    pub fn leading<'a>(&self, right: &'a [Symbol]) -> &'a [Symbol] {
        let solid = right.iter().position(|&symbol| !self.is_nullable(symbol));
        solid.map_or(right, |at| &right[..=at])
    }

    /// The symbols of `right` that have only nullable ones after them.
    pub fn trailing<'a>(&self, right: &'a [Symbol]) -> &'a [Symbol] {
        &right[right.iter().rposition(|&symbol| !self.is_nullable(symbol)).unwrap_or(0)..]
    }
}

/// Whether some nonterminal derives a form with itself in it, other than by EBNF's repetition.
pub fn is_recursive(grammar: &Grammar) -> bool {
    let uses = |left: NonterminalId| {
        let used = grammar.rules_of(left).iter().flat_map(|&rule| &grammar[rule].right);
        let used = used.filter_map(|symbol| symbol.nonterminal());
        used.filter(move |&used| used != left || !grammar[left].is_helper)
    };
    let mut users = vec![0u32; grammar.nonterminals().len()];
    grammar.nonterminal_ids().flat_map(uses).for_each(|used| users[used.0 as usize] += 1);
    let mut unused =
        Vec::from_iter(grammar.nonterminal_ids().filter(|it| users[it.0 as usize] == 0));
    while let Some(left) = unused.pop() {
        for used in uses(left) {
            users[used.0 as usize] -= 1;
            unused.extend((users[used.0 as usize] == 0).then_some(used));
        }
    }
    users.iter().any(|&count| count > 0)
}
