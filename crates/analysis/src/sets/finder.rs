use super::{Reason, Rounds, SetKind, SetStep, Sets};
use crate::Lookahead;
use crate::bits::{self, BitRows};
use crate::too_large::budget;
use base::{Budget, OverBudget, limits};
use cfg::{Grammar, NonterminalId, RuleId};
use std::collections::BTreeSet;

/// Sets that are still growing.
pub struct Finder<'a> {
    grammar: &'a Grammar,
    pub sets: Sets,
    pub log: Rounds,
    budget: Budget,
    new: Vec<u64>,
}

impl<'a> Finder<'a> {
    pub fn new(grammar: &'a Grammar, log: Rounds) -> Result<Finder<'a>, OverBudget> {
        let (count, width) = (grammar.nonterminals().len(), Lookahead::width(grammar));
        let mut budget = budget();
        let first = BitRows::new(count, width, &mut budget)?;
        let follow = BitRows::new(count, width, &mut budget)?;
        let sets = Sets { empty_by: vec![None; count], first, follow };
        Ok(Finder { grammar, sets, log, budget, new: vec![0; width] })
    }

    /// A round takes the rules in order, but skips those that read no set that has grown since.
    pub fn rounds<'r>(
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
    pub fn apply(&mut self, round: u32, reason: Reason) -> bool {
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
