//! A grammar that is being rewritten.

use crate::TooLarge;
use crate::names::{primed, symbol_names};
use crate::sets::nonterminals_in;
use crate::wording::listed;
use base::words::quoted;
use base::{Budget, limits};
use cfg::{Grammar, Nonterminal, NonterminalId, Rule, Symbol, Terminal, TerminalId};
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::{Index, IndexMut};

/// Indexed by a nonterminal, it gives that one's rules.
pub struct Draft {
    terminals: Vec<Terminal>,
    nonterminals: Vec<Nonterminal>,
    rules: Vec<Vec<Rule>>,
    /// For each nonterminal, the old one whose rules it is written after.
    origins: Vec<usize>,
    old_count: usize,
    pub start: NonterminalId,
    taken: FxHashSet<String>,
    budget: Budget,
}

impl Draft {
    pub fn of(grammar: &Grammar) -> Draft {
        let rules = |left| grammar.rules_of(left).iter().map(|&it| grammar[it].clone()).collect();
        Draft {
            terminals: grammar.terminals().to_vec(),
            nonterminals: grammar.nonterminals().to_vec(),
            rules: grammar.nonterminal_ids().map(rules).collect(),
            origins: (0..grammar.nonterminals().len()).collect(),
            old_count: grammar.nonterminals().len(),
            start: grammar.start(),
            taken: symbol_names(grammar),
            budget: Budget::new(limits::TRANSFORMED_SYMBOLS as u64),
        }
    }

    /// Precedence speaks of the shapes of rules, and with other shapes could forbid sentences.
    pub fn for_reshaping(grammar: &Grammar) -> Draft {
        let mut draft = Draft::of(grammar);
        draft.terminals.iter_mut().for_each(|terminal| terminal.precedence = None);
        draft.rules.iter_mut().flatten().for_each(|rule| rule.precedence = None);
        draft
    }

    /// A new nonterminal, named after `origin`.
    pub fn add(&mut self, origin: NonterminalId) -> NonterminalId {
        let old = &self.nonterminals[self.origins[origin.0 as usize]];
        self.nonterminals
            .push(Nonterminal { name: primed(&old.name, &mut self.taken), ..old.clone() });
        self.origins.push(self.origins[origin.0 as usize]);
        self.rules.push(Vec::new());
        NonterminalId(self.rules.len() as u32 - 1)
    }

    /// The names of the nonterminals that were added, if any were.
    pub fn added(&self) -> Option<String> {
        let added = &self.nonterminals[self.old_count..];
        (!added.is_empty()).then(|| listed(added.iter().map(|it| quoted(&it.name)), "and"))
    }

    pub fn spend(&mut self, symbols: usize) -> Result<(), TooLarge> {
        self.budget.spend(symbols as u64).map_err(|_| TooLarge::Transformed)
    }

    /// A rule whose right side is `parts` joined.
    pub fn rule(&mut self, left: NonterminalId, parts: &[&[Symbol]]) -> Result<Rule, TooLarge> {
        self.spend(1 + parts.iter().map(|part| part.len()).sum::<usize>())?;
        Ok(Rule::new(left, parts.concat()))
    }

    /// Gives `left` these rules, without repeats and without `A → A`.
    pub fn set(&mut self, left: NonterminalId, mut rules: Vec<Rule>) {
        let mut seen = FxHashSet::from_iter([vec![Symbol::Nonterminal(left)]]);
        rules.retain(|rule| seen.insert(rule.right.clone()));
        self[left] = rules;
    }

    /// Leaves out each nonterminal that has no rules, with the rules that use it.
    pub fn finish(mut self) -> Grammar {
        self.drop_users_of_the_ruleless();
        let start = self.start.0 as usize;
        let mut order = Vec::from_iter(
            (0..self.rules.len()).filter(|&it| it == start || !self.rules[it].is_empty()),
        );
        order.sort_by_key(|&it| (self.origins[it], it != start));
        let mut numbers = vec![NonterminalId(0); self.rules.len()];
        (0..).zip(&order).for_each(|(new, &old)| numbers[old] = NonterminalId(new));

        let (mut terminals, mut renumbered) = (Vec::new(), FxHashMap::default());
        let mut renumber = |symbol: &Symbol| match *symbol {
            Symbol::Nonterminal(id) => Symbol::Nonterminal(numbers[id.0 as usize]),
            Symbol::Terminal(id) => *renumbered.entry(id).or_insert_with(|| {
                terminals.push(self.terminals[id.0 as usize].clone());
                Symbol::Terminal(TerminalId(terminals.len() as u32 - 1))
            }),
        };
        let mut rules = Vec::new();
        for &old in &order {
            for Rule { right, precedence, label, .. } in std::mem::take(&mut self.rules[old]) {
                rules.push(Rule {
                    precedence,
                    label,
                    ..Rule::new(numbers[old], right.iter().map(&mut renumber).collect())
                });
            }
        }
        let nonterminals = order.iter().map(|&old| self.nonterminals[old].clone()).collect();
        Grammar::new(terminals, nonterminals, rules, numbers[start])
    }

    fn drop_users_of_the_ruleless(&mut self) {
        let mut users = vec![Vec::new(); self.rules.len()];
        for (left, rules) in self.rules.iter().enumerate() {
            for (index, rule) in rules.iter().enumerate() {
                nonterminals_in(&rule.right)
                    .for_each(|used| users[used.0 as usize].push((left, index)));
            }
        }
        let mut counts: Vec<usize> = self.rules.iter().map(Vec::len).collect();
        let mut ruleless = Vec::from_iter((0..counts.len()).filter(|&it| counts[it] == 0));
        let mut dropped = FxHashSet::default();
        while let Some(gone) = ruleless.pop() {
            for &(left, _) in users[gone].iter().filter(|&&user| dropped.insert(user)) {
                counts[left] -= 1;
                ruleless.extend((counts[left] == 0).then_some(left));
            }
        }
        for rules in &mut self.rules {
            rules.retain(|rule| {
                nonterminals_in(&rule.right).all(|used| counts[used.0 as usize] > 0)
            });
        }
    }
}

impl Index<NonterminalId> for Draft {
    type Output = Vec<Rule>;

    fn index(&self, left: NonterminalId) -> &Vec<Rule> {
        &self.rules[left.0 as usize]
    }
}

impl IndexMut<NonterminalId> for Draft {
    fn index_mut(&mut self, left: NonterminalId) -> &mut Vec<Rule> {
        &mut self.rules[left.0 as usize]
    }
}
