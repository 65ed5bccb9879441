//! The LL(1) table: a rule is in its left side's row, under each member of its predict set.

use crate::bits::{self, BitRows};
use crate::too_large::budget;
use crate::{Lookahead, Sets, TooLarge};
use cfg::{Grammar, NonterminalId, RuleId};

#[derive(Clone, Debug)]
pub struct LlTable {
    predict: BitRows,
    /// For each nonterminal, the columns with several rules.
    conflicts: Vec<Vec<u64>>,
}

impl LlTable {
    pub fn of(grammar: &Grammar, sets: &Sets) -> Result<LlTable, TooLarge> {
        let width = Lookahead::width(grammar);
        let mut predict = BitRows::new(grammar.rules().len(), width, &mut budget())?;
        for rule in grammar.rule_ids() {
            sets.add_predict(grammar, rule, predict.row_mut(rule.0 as usize));
        }
        let overlap = |left| {
            bits::overlap(width, grammar.rules_of(left).iter().map(|it| predict.row(it.0 as usize)))
        };
        let conflicts = grammar.nonterminal_ids().map(overlap).collect();
        Ok(LlTable { predict, conflicts })
    }

    pub fn cell(&self, grammar: &Grammar, row: NonterminalId, column: Lookahead) -> Vec<RuleId> {
        let is_predicted =
            |rule: &RuleId| bits::contains(self.predict.row(rule.0 as usize), column);
        grammar.rules_of(row).iter().copied().filter(is_predicted).collect()
    }

    /// The columns in which a row has an entry.
    pub fn expected(&self, grammar: &Grammar, row: NonterminalId) -> Vec<Lookahead> {
        let mut set = vec![0; self.predict.width()];
        for rule in grammar.rules_of(row) {
            bits::add_all(&mut set, self.predict.row(rule.0 as usize));
        }
        bits::list(&set)
    }

    /// The cells that hold several rules, row by row.
    pub fn conflicts(&self) -> impl Iterator<Item = (NonterminalId, Lookahead)> {
        (0..).map(NonterminalId).zip(&self.conflicts).flat_map(|(row, columns)| {
            bits::members(columns.iter().copied()).map(move |column| (row, column))
        })
    }

    pub fn conflict_count(&self) -> usize {
        self.conflicts.iter().map(|columns| bits::count(columns)).sum()
    }
}
