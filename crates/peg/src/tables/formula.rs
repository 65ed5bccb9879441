//! Boolean formulas as reduced ordered decision diagrams, so that equivalent formulas are equal
//! (Bryant, "Graph-based algorithms for Boolean function manipulation", 1986).

use base::{Budget, OverBudget};
use rustc_hash::FxHashMap;

/// What remembering one result costs, in a budget whose step is one cell of a table.
pub const MEMO_WORK: u64 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Formula(u32);

impl Formula {
    pub const FALSE: Formula = Formula(0);
    pub const TRUE: Formula = Formula(1);
}

/// A formula's first variable, and what remains of it when that is true and when it is false.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Decision<Variable> {
    pub variable: Variable,
    pub yes: Formula,
    pub no: Formula,
}

pub struct Formulas<Variable> {
    /// The decision of each formula but the two constants.
    decisions: Vec<Decision<Variable>>,
    numbers: FxHashMap<Decision<Variable>, Formula>,
    chosen: FxHashMap<[Formula; 3], Formula>,
}

impl<Variable: Copy + Ord + std::hash::Hash> Formulas<Variable> {
    pub fn new() -> Self {
        Formulas { decisions: Vec::new(), numbers: <_>::default(), chosen: <_>::default() }
    }

    pub fn variable(&mut self, variable: Variable) -> Formula {
        self.number(Decision { variable, yes: Formula::TRUE, no: Formula::FALSE })
    }

    pub fn decision(&self, formula: Formula) -> Option<Decision<Variable>> {
        formula.0.checked_sub(2).map(|index| self.decisions[index as usize])
    }

    /// The formula's value when every variable is false.
    pub fn holds_by_default(&self, mut formula: Formula) -> bool {
        while let Some(decision) = self.decision(formula) {
            formula = decision.no;
        }
        formula == Formula::TRUE
    }

    /// The formula with a value for `variable`, which must not come after its first.
    pub fn given(&self, formula: Formula, variable: Variable, value: bool) -> Formula {
        match self.decision(formula).filter(|decision| decision.variable == variable) {
            Some(decision) if value => decision.yes,
            Some(decision) => decision.no,
            None => formula,
        }
    }

    /// "If the first then the second, else the third".
    pub fn choose(
        &mut self,
        wanted: [Formula; 3],
        budget: &mut Budget,
    ) -> Result<Formula, OverBudget> {
        let mut pending = Vec::new();
        loop {
            let parts = pending.last().copied().unwrap_or(wanted);
            if let Some(result) = self.known(parts) {
                if pending.pop().is_none() {
                    return Ok(result);
                }
                continue;
            }
            budget.spend(MEMO_WORK)?;
            let first = parts.iter().filter_map(|&part| Some(self.decision(part)?.variable)).min();
            let variable = first.expect("a choice on a constant is known");
            let [yes, no] =
                [true, false].map(|value| parts.map(|part| self.given(part, variable, value)));
            match (self.known(yes), self.known(no)) {
                (None, _) => pending.push(yes),
                (_, None) => pending.push(no),
                (Some(yes), Some(no)) => {
                    let result = self.number(Decision { variable, yes, no });
                    self.chosen.insert(parts, result);
                }
            }
        }
    }

    fn known(&self, parts: [Formula; 3]) -> Option<Formula> {
        match parts {
            [Formula::TRUE, yes, _] => Some(yes),
            [Formula::FALSE, _, no] => Some(no),
            [test, Formula::TRUE, Formula::FALSE] => Some(test),
            [_, yes, no] if yes == no => Some(yes),
            _ => self.chosen.get(&parts).copied(),
        }
    }

    fn number(&mut self, decision: Decision<Variable>) -> Formula {
        if decision.yes == decision.no {
            return decision.yes;
        }
        *self.numbers.entry(decision).or_insert_with(|| {
            self.decisions.push(decision);
            Formula(self.decisions.len() as u32 + 1)
        })
    }
}
