//! Writes precedence declarations into the rules, so that no other algorithm need know of them.
//! A nonterminal gets one copy for each way in which rules are banned from its two edges.

mod bans;

use crate::{Grammar, Nonterminal, NonterminalId, Rule, RuleId, Symbol};
use bans::Bans;
use base::{Budget, OverBudget};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

/// A grammar whose trees are those of another that respect its precedence declarations.
#[derive(Clone, Debug)]
pub(crate) struct Refined {
    pub grammar: Grammar,
    /// What each rule and each nonterminal is a copy of.
    pub rules: Vec<RuleId>,
    pub nonterminals: Vec<NonterminalId>,
}

/// The right sides of a copy, each with the rule that it is a copy of.
type Rights = Vec<(RuleId, Vec<Symbol>)>;

/// The steps charged for each symbol of a copied rule, which bounds the memory of the copies.
const COPY_WORK: u64 = 60;

pub(crate) fn refine(grammar: &Grammar, budget: &mut Budget) -> Result<Refined, OverBudget> {
    if grammar.terminals().iter().all(|terminal| terminal.precedence.is_none()) {
        let (rules, nonterminals) = (grammar.rule_ids().collect(), grammar.nonterminal_ids());
        return Ok(Refined {
            grammar: grammar.clone(),
            rules,
            nonterminals: nonterminals.collect(),
        });
    }
    let bans = Bans::of(grammar, budget)?;
    let mut copies: IndexSet<_, FxBuildHasher> = IndexSet::default();
    copies.insert((grammar.start(), bans.none(), bans.none()));
    let mut rules = Vec::new();
    while let Some((left, on_left, on_right)) = copies.get_index(rules.len()).cloned() {
        let mut kept = Vec::new();
        for &rule in grammar.rules_of(left) {
            if on_left[rule.0 as usize] || on_right[rule.0 as usize] {
                continue;
            }
            let mut right = grammar[rule].right.clone();
            budget.spend((right.len() as u64 + 1) * (COPY_WORK + on_left.len() as u64 / 64))?;
            for (at, symbol) in right.iter_mut().enumerate() {
                if let Symbol::Nonterminal(child) = symbol {
                    let on_left = bans.on_left_edge(rule, at, *child, &on_left);
                    let on_right = bans.on_right_edge(rule, at, *child, &on_right);
                    child.0 = copies.insert_full((*child, on_left, on_right)).0 as u32;
                }
            }
            kept.push((rule, right));
        }
        rules.push(kept);
    }
    merge(grammar, copies.iter().map(|copy| copy.0).collect(), &rules, budget)
}

/// Merges the copies that have the same trees, as one minimises a DFA. With n levels of binary
/// operators that leaves n copies of n².
fn merge(
    grammar: &Grammar,
    sources: Vec<NonterminalId>,
    rules: &[Rights],
    budget: &mut Budget,
) -> Result<Refined, OverBudget> {
    let size: usize = rules.iter().flatten().map(|(_, right)| right.len() + 1).sum();
    let (mut classes, mut count) = (vec![NonterminalId(0); sources.len()], 1);
    loop {
        budget.spend(4 * size as u64)?;
        let rename = |&symbol: &Symbol| {
            symbol.nonterminal().map_or(symbol, |id| Symbol::Nonterminal(classes[id.0 as usize]))
        };
        let mut merged: IndexSet<(NonterminalId, Rights), FxBuildHasher> = IndexSet::default();
        let finer = sources.iter().zip(rules).map(|(&source, rules)| {
            let renamed =
                rules.iter().map(|(rule, right)| (*rule, right.iter().map(rename).collect()));
            NonterminalId(merged.insert_full((source, renamed.collect())).0 as u32)
        });
        classes = finer.collect();
        if merged.len() > count {
            count = merged.len();
            continue;
        }
        let (nonterminals, rules): (Vec<_>, Vec<_>) = merged.into_iter().unzip();
        let with_left = |(left, rules): (u32, Vec<_>)| {
            rules
                .into_iter()
                .map(move |(source, right)| (source, Rule::new(NonterminalId(left), right)))
        };
        let (rules, copies) = (0..).zip(rules).flat_map(with_left).unzip();
        let (terminals, unnamed) =
            (grammar.terminals().to_vec(), vec![Nonterminal::default(); count]);
        let grammar = Grammar::new(terminals, unnamed, copies, NonterminalId(0));
        return Ok(Refined { grammar, rules, nonterminals });
    }
}
