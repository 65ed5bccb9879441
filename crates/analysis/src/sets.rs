//! Nullable, FIRST and FOLLOW, by rounds over the rules until nothing changes (Dragon book, 4.4.2).

mod reasons;

pub(crate) use reasons::uses;
pub use reasons::{Fact, Reason};

use crate::bits::{self, BitRows};
use crate::too_large::budget;
use crate::{Lookahead, TooLarge};
use base::{Budget, OverBudget, limits};
use cfg::{Grammar, NonterminalId, RuleId, Symbol};
use std::collections::BTreeSet;

#[derive(Clone, Debug)]
pub struct Sets {
    /// For each nullable nonterminal, the rule that first showed it to be.
    empty_by: Vec<Option<RuleId>>,
    first: BitRows,
    follow: BitRows,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SetKind {
    Nullable,
    First,
    Follow,
}

/// A set grew. Each kind of set counts its own rounds from 1; the end marker is added in round 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SetStep {
    pub round: u32,
    pub reason: Reason,
    /// Empty when a nonterminal was found to be nullable.
    pub added: Vec<Lookahead>,
}

/// The first steps: those of nullable, then of FIRST, then of FOLLOW.
#[derive(Clone, Debug, Default)]
pub struct Rounds {
    pub steps: Vec<SetStep>,
    /// Whether steps were left out.
    pub is_cut: bool,
}

impl Sets {
    pub fn of(grammar: &Grammar) -> Result<Sets, TooLarge> {
        Ok(Sets::find(grammar, Rounds { steps: Vec::new(), is_cut: true })?.0)
    }

    pub fn with_rounds(grammar: &Grammar) -> Result<(Sets, Rounds), TooLarge> {
        Sets::find(grammar, Rounds::default())
    }

    fn find(grammar: &Grammar, log: Rounds) -> Result<(Sets, Rounds), TooLarge> {
        let (count, width) = (grammar.nonterminals().len(), Lookahead::width(grammar));
        let mut budget = budget();
        let first = BitRows::new(count, width, &mut budget)?;
        let follow = BitRows::new(count, width, &mut budget)?;
        let sets = Sets { empty_by: vec![None; count], first, follow };
        let mut users = vec![Vec::new(); count];
        for rule in grammar.rule_ids() {
            for used in nonterminals_in(&grammar[rule].right) {
                let users: &mut Vec<RuleId> = &mut users[used.0 as usize];
                users.extend((users.last() != Some(&rule)).then_some(rule));
            }
        }
        let mut finder = Finder { grammar, sets, log, budget, new: vec![0; width] };
        finder.rounds(SetKind::Nullable, |grown| &users[grown.0 as usize])?;
        finder.rounds(SetKind::First, |grown| &users[grown.0 as usize])?;
        finder.apply(0, Reason::Start);
        finder.rounds(SetKind::Follow, |grown| grammar.rules_of(grown))?;
        Ok((finder.sets, finder.log))
    }

    pub fn is_nullable(&self, nonterminal: NonterminalId) -> bool {
        self.empty_by[nonterminal.0 as usize].is_some()
    }

    /// Without ε, which belongs there if the nonterminal is nullable.
    pub fn first(&self, nonterminal: NonterminalId) -> Vec<Lookahead> {
        bits::list(self.first.row(nonterminal.0 as usize))
    }

    pub fn follow(&self, nonterminal: NonterminalId) -> Vec<Lookahead> {
        bits::list(self.follow_bits(nonterminal))
    }

    /// The lookaheads on which a predictive parser picks `rule`.
    pub fn predict(&self, grammar: &Grammar, rule: RuleId) -> Vec<Lookahead> {
        let mut set = vec![0; self.first.width()];
        self.add_predict(grammar, rule, &mut set);
        bits::list(&set)
    }

    pub fn can_vanish(&self, symbol: Symbol) -> bool {
        matches!(symbol, Symbol::Nonterminal(id) if self.is_nullable(id))
    }

    pub fn can_all_vanish(&self, symbols: &[Symbol]) -> bool {
        symbols.iter().all(|&symbol| self.can_vanish(symbol))
    }

    pub(crate) fn add_predict(&self, grammar: &Grammar, rule: RuleId, set: &mut [u64]) {
        let rule = &grammar[rule];
        self.leading(&rule.right).iter().for_each(|&symbol| self.add_first(symbol, set));
        if self.can_all_vanish(&rule.right) {
            bits::add_all(set, self.follow_bits(rule.left));
        }
    }

    /// The symbols that can come first: those up to the first that cannot vanish.
    pub(crate) fn leading<'a>(&self, symbols: &'a [Symbol]) -> &'a [Symbol] {
        let solid = symbols.iter().position(|&symbol| !self.can_vanish(symbol));
        &symbols[..solid.map_or(symbols.len(), |at| at + 1)]
    }

    pub(crate) fn add_first(&self, symbol: Symbol, set: &mut [u64]) {
        match symbol {
            Symbol::Terminal(id) => bits::insert(set, id.into()),
            Symbol::Nonterminal(id) => bits::add_all(set, self.first.row(id.0 as usize)),
        }
    }

    pub(crate) fn can_start_with(&self, symbol: Symbol, member: Lookahead) -> bool {
        match symbol {
            Symbol::Terminal(id) => member == id.into(),
            Symbol::Nonterminal(id) => bits::contains(self.first.row(id.0 as usize), member),
        }
    }

    pub(crate) fn follow_bits(&self, nonterminal: NonterminalId) -> &[u64] {
        self.follow.row(nonterminal.0 as usize)
    }
}

pub(crate) fn nonterminals_in(symbols: &[Symbol]) -> impl Iterator<Item = NonterminalId> {
    symbols.iter().filter_map(|symbol| symbol.nonterminal())
}

struct Finder<'a> {
    grammar: &'a Grammar,
    sets: Sets,
    log: Rounds,
    budget: Budget,
    new: Vec<u64>,
}

impl Finder<'_> {
    /// A round takes the rules in order, but skips those that read no set that has grown since.
    fn rounds<'r>(
        &mut self,
        kind: SetKind,
        readers: impl Fn(NonterminalId) -> &'r [RuleId],
    ) -> Result<(), OverBudget> {
        const QUEUED_RULE: u64 = 16;
        let grammar = self.grammar;
        let mut due: BTreeSet<(u32, RuleId)> = grammar.rule_ids().map(|rule| (1, rule)).collect();
        while let Some((round, rule)) = due.pop_first() {
            self.budget.spend(grammar[rule].right.len() as u64)?;
            for reason in self.sets.reasons_in(grammar, rule, kind, &mut self.budget)? {
                if self.apply(round, reason) {
                    let readers = readers(reason.target(grammar).1);
                    self.budget.spend(readers.len() as u64 * QUEUED_RULE)?;
                    due.extend(readers.iter().map(|&it| (round + u32::from(it <= rule), it)));
                }
            }
        }
        Ok(())
    }

    /// Whether the set grew.
    fn apply(&mut self, round: u32, reason: Reason) -> bool {
        let Finder { grammar, sets, new, log, .. } = self;
        let (kind, target) = reason.target(grammar);
        new.fill(0);
        sets.add_brought(grammar, reason, new);
        let has_grown = if kind == SetKind::Nullable {
            let empty_by = &mut sets.empty_by[target.0 as usize];
            let is_new = empty_by.is_none();
            *empty_by = empty_by.or(reason.rule());
            is_new
        } else {
            let rows = if kind == SetKind::First { &mut sets.first } else { &mut sets.follow };
            let set = rows.row_mut(target.0 as usize);
            new.iter_mut().zip(&*set).for_each(|(new, old)| *new &= !old);
            bits::add_all(set, new);
            new.iter().any(|&word| word != 0)
        };
        if has_grown {
            log.is_cut = log.is_cut || log.steps.len() == limits::LOGGED_STEPS;
            if !log.is_cut {
                log.steps.push(SetStep { round, reason, added: bits::list(new) });
            }
        }
        has_grown
    }
}
