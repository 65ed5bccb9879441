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

    /// Is called at the start of each round.
    fn start(&mut self) -> Result<Self::State, OverBudget>;

    /// The moves, in order and with their labels, that a sentence within reach can make.
    fn moves(
        &mut self,
        state: Self::State,
        reach: &mut Reach,
    ) -> Result<Vec<(u32, Self::State)>, OverBudget>;

    /// How many more terminals make a find, if `state` shows that some do.
    fn distance_to_find(&self, state: Self::State) -> Option<u32>;

    fn find(&mut self, prefix: &[u32], state: Self::State) -> Result<Self::Find, OverBudget>;

    /// Accounts for the memory of so many more items, and gives the work done since the last call.
    fn take_work(&mut self, items: usize) -> Result<u64, OverBudget>;
}

/// The memory of a visit, in items.
const VISIT_ITEMS: usize = 8;

/// How long the sentences of one round may be.
pub(super) struct Reach {
    longest: u32,
    /// The length of the prefix at hand.
    depth: u32,
    /// The least length that would have let the round go further.
    next: Option<u32>,
}

impl Reach {
    /// Of the prefix with `more` terminals.
    pub fn length(&self, more: u32) -> u32 {
        self.depth.saturating_add(more)
    }

    pub fn includes(&mut self, more: u32) -> bool {
        let length = self.length(more);
        if length > self.longest {
            self.next = Some(self.next.map_or(length, |next| next.min(length)));
        }
        length <= self.longest
    }
}

#[derive(Clone, Copy, Default)]
struct Visit {
    parent: u32,
    label: u32,
    depth: u32,
}

pub(super) struct Sweep<S: Space> {
    space: S,
    longest: u32,
    reach: Reach,
    visits: IndexMap<S::State, Visit, FxBuildHasher>,
    expanded: usize,
    most_visits: usize,
    end: Option<Progress<S::Find>>,
}

impl<S: Space> Sweep<S> {
    pub fn new(space: S, longest: u32) -> Self {
        let visits = IndexMap::default();
        let reach = Reach { longest: 0, depth: 0, next: Some(0) };
        Sweep { space, longest, reach, visits, expanded: 0, most_visits: 0, end: None }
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
                self.space.take_work(more * VISIT_ITEMS)
            });
            let shorter_than = self.reach.longest;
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
        self.reach.depth = visit.depth;
        if self.space.distance_to_find(state).is_some_and(|more| self.reach.includes(more)) {
            let back =
                std::iter::successors(Some(visit), |it| Some(self.visits[it.parent as usize]));
            let mut prefix: Vec<u32> = back.take(visit.depth as usize).map(|it| it.label).collect();
            prefix.reverse();
            self.end = Some(Progress::Found(self.space.find(&prefix, state)?));
            return Ok(());
        }
        for (label, next) in self.space.moves(state, &mut self.reach)? {
            let visit = Visit { parent: self.expanded as u32, label, depth: visit.depth + 1 };
            self.visits.entry(next).or_insert(visit);
        }
        self.expanded += 1;
        Ok(())
    }

    fn start_round(&mut self) -> Result<(), OverBudget> {
        match self.reach.next.take().filter(|&length| length <= self.longest) {
            Some(length) => {
                (self.reach.longest, self.expanded) = (length, 0);
                self.visits.clear();
                self.visits.insert(self.space.start()?, Visit::default());
            }
            None => self.end = Some(Progress::NotFound),
        }
        Ok(())
    }
}
