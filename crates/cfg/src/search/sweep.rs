//! Finds a shortest sentence of some kind, one length after another, and can pause anywhere.
//!
//! For each length it walks breadth first through the states that some sentence so short passes.

use base::{Budget, OverBudget};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use std::hash::Hash;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Progress<T> {
    /// The budget is spent, and the search can go on. No sentence under this length is a find.
    Paused {
        shorter_than: u32,
    },
    Found(T),
    /// No sentence up to the length that was asked for is a find.
    NotFound,
    /// The search has no more memory. No sentence under this length is a find.
    Full {
        shorter_than: u32,
    },
}

/// `OverBudget` means that it is full.
pub(super) trait Space {
    type State: Copy + Eq + Hash;
    type Find: Clone;

    fn start(&mut self) -> Result<Self::State, OverBudget>;

    /// Gives each move, in order, after which `is_near` holds for the fewest terminals to a sentence.
    fn moves(
        &mut self,
        state: Self::State,
        is_near: impl FnMut(u32) -> bool,
    ) -> Result<Vec<(u32, Self::State)>, OverBudget>;

    /// How many more terminals make a find, if `state` shows that some do.
    fn distance_to_find(&self, state: Self::State) -> Option<u32>;

    fn find(&mut self, prefix: &[u32], state: Self::State) -> Result<Self::Find, OverBudget>;

    /// Accounts for the memory of more visits, and gives the work done since the last call.
    fn take_work(&mut self, visits: usize) -> Result<u64, OverBudget>;
}

/// The memory of a visit, in items.
pub(super) const VISIT_ITEMS: usize = 6;

#[derive(Clone, Copy, Default)]
struct Visit {
    parent: u32,
    label: u32,
    depth: u32,
}

pub(super) struct Sweep<S: Space> {
    space: S,
    longest: u32,
    length: u32,
    /// The least length that would have let this round go further.
    next_length: Option<u32>,
    visits: IndexMap<S::State, Visit, FxBuildHasher>,
    expanded: usize,
    most_visits: usize,
    end: Option<Progress<S::Find>>,
}

impl<S: Space> Sweep<S> {
    pub fn new(space: S, longest: u32) -> Self {
        let visits = IndexMap::default();
        let next_length = Some(0);
        Sweep {
            space,
            longest,
            length: 0,
            next_length,
            visits,
            expanded: 0,
            most_visits: 0,
            end: None,
        }
    }

    /// Takes at least one step, however small the budget.
    pub fn advance(&mut self, budget: &mut Budget) -> Progress<S::Find> {
        loop {
            if let Some(end) = &self.end {
                return end.clone();
            }
            let work = self.step().and_then(|()| {
                let more = self.visits.len().saturating_sub(self.most_visits);
                self.most_visits += more;
                self.space.take_work(more)
            });
            let shorter_than = self.length;
            match work {
                _ if self.end.is_some() => {}
                Ok(work) if budget.spend(1 + work).is_ok() => {}
                Ok(_) => return Progress::Paused { shorter_than },
                Err(OverBudget) => self.end = Some(Progress::Full { shorter_than }),
            }
        }
    }

    fn step(&mut self) -> Result<(), OverBudget> {
        let Some((&state, &visit)) = self.visits.get_index(self.expanded) else {
            return self.start_round();
        };
        let mut is_near = |distance: u32| {
            let length = visit.depth.saturating_add(distance);
            if length > self.length {
                self.next_length = Some(self.next_length.map_or(length, |next| next.min(length)));
            }
            length <= self.length
        };
        if self.space.distance_to_find(state).is_some_and(&mut is_near) {
            let back =
                std::iter::successors(Some(visit), |it| Some(self.visits[it.parent as usize]));
            let mut prefix: Vec<u32> = back.take(visit.depth as usize).map(|it| it.label).collect();
            prefix.reverse();
            self.end = Some(Progress::Found(self.space.find(&prefix, state)?));
            return Ok(());
        }
        for (label, next) in self.space.moves(state, |after| is_near(after.saturating_add(1)))? {
            let visit = Visit { parent: self.expanded as u32, label, depth: visit.depth + 1 };
            self.visits.entry(next).or_insert(visit);
        }
        self.expanded += 1;
        Ok(())
    }

    fn start_round(&mut self) -> Result<(), OverBudget> {
        match self.next_length.take().filter(|&length| length <= self.longest) {
            Some(length) => {
                (self.length, self.expanded) = (length, 0);
                self.visits.clear();
                self.visits.insert(self.space.start()?, Visit::default());
            }
            None => self.end = Some(Progress::NotFound),
        }
        Ok(())
    }
}
