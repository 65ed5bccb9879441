use crate::{Alphabet, ClassNames, Column, Dfa, Pattern, State};
use base::{Budget, OverBudget};
use serde::{Deserialize, Serialize};

/// An automaton in the person's own words, ready to be shown.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct NamedDfa {
    pub dfa: Dfa,
    /// One for each class of the automaton's alphabet.
    pub columns: Vec<Column>,
    pub class_names: ClassNames,
    /// The name of each [`Pattern`].
    pub tokens: Vec<String>,
    /// Sentences on what the automaton leaves out of its definition.
    pub notes: Vec<String>,
}

impl NamedDfa {
    pub fn new(
        dfa: &Dfa,
        class_names: ClassNames,
        tokens: Vec<String>,
        notes: Vec<String>,
        budget: &mut Budget,
    ) -> Result<NamedDfa, OverBudget> {
        budget.spend(class_names.work_to_name(dfa.alphabet()))?;
        let columns = class_names.columns(dfa.alphabet());
        let alphabet = Alphabet::new(columns.iter().map(|column| column.set.clone()).collect());
        Ok(NamedDfa { dfa: dfa.over(alphabet, budget)?, columns, class_names, tokens, notes })
    }

    pub fn token(&self, pattern: Pattern) -> &str {
        &self.tokens[pattern.0 as usize]
    }

    /// The token that `state` accepts.
    pub fn accepted(&self, state: State) -> Option<&str> {
        self.dfa.accepts(state).map(|pattern| self.token(pattern))
    }
}
