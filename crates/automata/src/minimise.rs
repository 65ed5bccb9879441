use crate::{Alphabet, CharSet, Dfa, Row, State};
use base::{Budget, OverBudget};
use rustc_hash::FxHashMap;
use std::hash::Hash;

impl Dfa {
    /// The equivalent automaton with the fewest states and the fewest classes. It has no dead
    /// state, unless that is the start. This is Moore's algorithm (Dragon book, algorithm 3.39).
    pub fn minimised(&self, budget: &mut Budget) -> Result<Dfa, OverBudget> {
        let width = self.alphabet().classes().len();
        // The dead state takes part as one more state, so that those like it join its group.
        let dead = self.state_count();
        let target = |state: usize, class: usize| {
            let target = (state != dead).then(|| self.row(State(state as u32))[class]);
            target.flatten().map_or(dead, State::index)
        };

        let mut groups = group_by(self.states().map(|state| self.accepts(state)).chain([None]));
        loop {
            budget.spend((groups.len() * width) as u64)?;
            let signature = |state: usize| {
                let targets = (0..width).map(|class| groups[target(state, class)]);
                targets.chain([groups[state]]).collect::<Vec<usize>>()
            };
            let finer = group_by((0..=dead).map(signature));
            if finer == groups {
                break;
            }
            groups = finer;
        }

        // A group goes by the number of its first member.
        let merged = Dfa::explore(self.alphabet().clone(), 0, budget, |&first, _| {
            let targets = (0..width).map(|class| groups[target(first, class)]);
            Ok::<_, OverBudget>(Row {
                accepts: self.accepts(State(first as u32)),
                moves: targets.map(|group| (group != groups[dead]).then_some(group)).collect(),
            })
        })?;
        merged.over(merged.coarsest_alphabet(), budget)
    }

    fn coarsest_alphabet(&self) -> Alphabet {
        let classes = self.alphabet().classes();
        let column = |class| self.states().map(|state| self.row(state)[class]).collect::<Vec<_>>();
        let mut members: Vec<Vec<&CharSet>> = vec![Vec::new(); classes.len()];
        for (class, group) in classes.iter().zip(group_by((0..classes.len()).map(column))) {
            members[group].push(class);
        }
        members.retain(|group| !group.is_empty());
        Alphabet::new(members.into_iter().map(CharSet::from_iter).collect())
    }
}

/// For each key, the place of the first key that equals it.
fn group_by<Key: Eq + Hash>(keys: impl Iterator<Item = Key>) -> Vec<usize> {
    let mut first = FxHashMap::default();
    keys.enumerate().map(|(place, key)| *first.entry(key).or_insert(place)).collect()
}
