use super::prefixes::{Prefixes, State};
use super::sentences::Completions;
use super::sweep::{Progress, Space, Sweep, VISIT_ITEMS};
use crate::{Parser, TerminalId};
use base::{Budget, OverBudget};

/// Looks for a shortest sentence with two trees, in as many slices as one likes.
pub struct AmbiguitySearch(Sweep<Prefixes>);

impl AmbiguitySearch {
    /// Among the sentences of at most `longest` terminals.
    pub fn new(parser: &Parser, longest: u32) -> AmbiguitySearch {
        AmbiguitySearch(Sweep::new(Prefixes::new(parser.sentence_tables()), longest))
    }

    pub fn advance(&mut self, budget: &mut Budget) -> Progress<Vec<TerminalId>> {
        self.0.advance(budget)
    }
}

impl Space for Prefixes {
    type State = State;
    type Find = Vec<TerminalId>;

    fn start(&mut self) -> Result<State, OverBudget> {
        Prefixes::start(self)
    }

    fn moves(
        &mut self,
        state: State,
        mut is_near: impl FnMut(u32) -> bool,
    ) -> Result<Vec<(u32, State)>, OverBudget> {
        let edges = self.edges(state)?;
        let near = edges.iter().enumerate().filter(|(_, edge)| is_near(edge.distance));
        near.map(|(index, edge)| Ok((edge.terminal.0, self.follow(state, index)?))).collect()
    }

    fn distance_to_find(&self, state: State) -> Option<u32> {
        state.twofold.map(|item| self.distance(item))
    }

    fn find(&mut self, prefix: &[u32], state: State) -> Result<Vec<TerminalId>, OverBudget> {
        let mut sentence: Vec<TerminalId> = prefix.iter().copied().map(TerminalId).collect();
        if let Some(item) = state.twofold {
            let mut completions = Completions::new(self.state_of(item)?);
            sentence
                .extend(completions.next(self, &mut Budget::new(u64::MAX))?.unwrap_or_default());
        }
        Ok(sentence)
    }

    fn take_work(&mut self, visits: usize) -> Result<u64, OverBudget> {
        self.hold(visits * VISIT_ITEMS)?;
        Ok(std::mem::take(&mut self.work))
    }
}
