//! Nullable, FIRST and FOLLOW, by rounds over the rules until nothing changes (Dragon book, 4.4.2).

mod chains;
mod finder;
mod reasons;

pub use chains::Fact;
pub(crate) use chains::uses;
pub use reasons::Reason;

use crate::bits::{self, BitRows};
use crate::{Lookahead, TooLarge};
use cfg::{Grammar, NonterminalId, RuleId, Symbol};
use finder::Finder;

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

impl Rounds {
    const OFF: Rounds = Rounds { steps: Vec::new(), is_cut: true };
}

impl Sets {
    pub fn of(grammar: &Grammar) -> Result<Sets, TooLarge> {
        Ok(Sets::find(grammar, Rounds::OFF)?.0)
    }

    /// The sets as they stand after the first few steps of the rounds.
    pub fn after(grammar: &Grammar, steps: &[SetStep]) -> Result<Sets, TooLarge> {
        let mut finder = Finder::new(grammar, Rounds::OFF)?;
        for step in steps {
            finder.apply(step.round, step.reason);
        }
        Ok(finder.sets)
    }

    pub fn with_rounds(grammar: &Grammar) -> Result<(Sets, Rounds), TooLarge> {
        Sets::find(grammar, Rounds::default())
    }

    fn find(grammar: &Grammar, log: Rounds) -> Result<(Sets, Rounds), TooLarge> {
        let mut users = vec![Vec::new(); grammar.nonterminals().len()];
        for rule in grammar.rule_ids() {
            for used in nonterminals_in(&grammar[rule].right) {
                let users: &mut Vec<RuleId> = &mut users[used.0 as usize];
                users.extend((users.last() != Some(&rule)).then_some(rule));
            }
        }
        let mut finder = Finder::new(grammar, log)?;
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
