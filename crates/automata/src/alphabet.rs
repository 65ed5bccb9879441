//! An automaton need not tell apart characters that it treats alike. For `letter (letter | digit)*`
//! three classes do: letters, digits and all the rest.

use crate::CharSet;
use base::{Budget, OrderBy, OverBudget};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

/// A partition of all characters into classes, which are numbered from 0. Each stage of a
/// construction shares it with the next.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Alphabet {
    classes: Arc<[CharSet]>,
    /// The first character of each range, with its class, in the order of characters.
    starts: Arc<[(char, usize)]>,
}

impl Alphabet {
    /// `classes` must hold each character exactly once.
    pub fn new(classes: Vec<CharSet>) -> Alphabet {
        debug_assert_eq!(classes.iter().map(CharSet::len).sum::<usize>(), CharSet::any().len());
        let mut starts = Vec::new();
        for (class, set) in classes.iter().enumerate() {
            starts.extend(set.ranges().map(|(first, _)| (first, class)));
        }
        starts.order_by(|&item| item);
        Alphabet { classes: classes.into(), starts: starts.into() }
    }

    /// The fewest classes such that each of `sets` is a union of classes, in the order of their
    /// first characters.
    pub fn separating<'a>(
        sets: impl IntoIterator<Item = &'a CharSet>,
        budget: &mut Budget,
    ) -> Result<Alphabet, OverBudget> {
        let mut seen = FxHashSet::default();
        let sets: Vec<&CharSet> = sets.into_iter().filter(|set| seen.insert(*set)).collect();
        let mut cuts = vec![('\0', 0)];
        for (first, last) in sets.iter().flat_map(|set| set.ranges()) {
            cuts.push((first, 0));
            cuts.extend((last..=char::MAX).nth(1).map(|after| (after, 0)));
        }
        cuts.order_by(|&item| item);
        cuts.dedup();

        // Each set moves its own pieces of every class to a fresh class.
        let mut newest = 0;
        let mut moved = FxHashMap::default();
        for set in sets {
            moved.clear();
            for range in set.ranges() {
                let inside = starting_in(&cuts, range);
                budget.spend(inside.len() as u64)?;
                for (_, class) in &mut cuts[inside] {
                    *class = *moved.entry(*class).or_insert_with(|| {
                        newest += 1;
                        newest
                    });
                }
            }
        }

        let (mut numbers, mut ranges) = (FxHashMap::default(), Vec::new());
        for (index, &(first, class)) in cuts.iter().enumerate() {
            let last = cuts.get(index + 1).and_then(|next| (first..next.0).next_back());
            let number = *numbers.entry(class).or_insert_with(|| {
                ranges.push(Vec::new());
                ranges.len() - 1
            });
            ranges[number].push((first, last.unwrap_or(char::MAX)));
        }
        Ok(Alphabet::new(ranges.into_iter().map(CharSet::from_ranges).collect()))
    }

    pub fn classes(&self) -> &[CharSet] {
        &self.classes
    }

    pub fn class_of(&self, c: char) -> usize {
        self.starts[self.starts.partition_point(|&(first, _)| first <= c) - 1].1
    }

    /// The classes that make up `set`, which must be a union of classes.
    pub fn classes_in(&self, set: &CharSet) -> Vec<usize> {
        let inside = set.ranges().flat_map(|range| &self.starts[starting_in(&self.starts, range)]);
        let mut classes: Vec<usize> = inside.map(|&(_, class)| class).collect();
        classes.sort_unstable();
        classes.dedup();
        classes
    }

    /// Every range of every class, in the order of characters.
    pub fn ranges(&self) -> Vec<(RangeInclusive<char>, usize)> {
        let mut ranges = Vec::new();
        for (class, set) in self.classes.iter().enumerate() {
            ranges.extend(set.ranges().map(|(first, last)| (first..=last, class)));
        }
        ranges.sort_unstable_by_key(|(range, _)| *range.start());
        ranges
    }

    /// One character of each class.
    pub fn examples(&self) -> Vec<char> {
        self.classes.iter().filter_map(CharSet::example).collect()
    }
}

fn starting_in(starts: &[(char, usize)], (first, last): (char, char)) -> Range<usize> {
    starts.partition_point(|it| it.0 < first)..starts.partition_point(|it| it.0 <= last)
}
