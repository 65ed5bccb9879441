use super::prefixes::{Prefixes, State};
use crate::{Parser, TerminalId};
use base::{Budget, OverBudget};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sentences {
    /// By length, and then by the grammar's order of terminals.
    pub shortest: Vec<Vec<TerminalId>>,
    /// The language has no other sentence.
    pub is_all: bool,
}

/// The first `most` sentences, or as many of them as fit in the budget.
pub fn shortest_sentences(parser: &Parser, most: usize, budget: &mut Budget) -> Sentences {
    let mut prefixes = Prefixes::new(parser.sentence_tables());
    let mut sentences = Sentences::default();
    let Ok(mut completions) = prefixes.start().map(Completions::new) else { return sentences };
    loop {
        match completions.next(&mut prefixes, budget) {
            Ok(Some(sentence)) if sentences.shortest.len() < most => {
                sentences.shortest.push(sentence)
            }
            last => return Sentences { is_all: last == Ok(None), ..sentences },
        }
    }
}

/// The strings that lead from a state to a sentence, in order.
pub(super) struct Completions {
    /// By the length of its shortest completion, each prefix with the state before it and the edge.
    pending: BTreeMap<(u32, Vec<TerminalId>), (State, Option<usize>)>,
}

impl Completions {
    pub fn new(state: State) -> Completions {
        Completions { pending: BTreeMap::from([((0, Vec::new()), (state, None))]) }
    }

    pub fn next(
        &mut self,
        prefixes: &mut Prefixes,
        budget: &mut Budget,
    ) -> Result<Option<Vec<TerminalId>>, OverBudget> {
        while let Some(((_, prefix), (from, edge))) = self.pending.pop_first() {
            let state = edge.map_or(Ok(from), |index| prefixes.follow(from, index))?;
            for (index, edge) in prefixes.edges(state)?.iter().enumerate() {
                prefixes.hold(8 + prefix.len() / 2)?;
                let longer = [&prefix[..], &[edge.terminal]].concat();
                let length = edge.distance.saturating_add(longer.len() as u32);
                self.pending.insert((length, longer), (state, Some(index)));
            }
            budget.spend(prefixes.take_work(0)?)?;
            if prefixes.accepts(state) {
                return Ok(Some(prefix));
            }
        }
        Ok(None)
    }
}
