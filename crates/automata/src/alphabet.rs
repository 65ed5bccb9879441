//! An automaton need not tell apart characters that it treats alike. For `letter (letter | digit)*`
//! three classes do: letters, digits and all the rest.

use crate::CharSet;
use base::{Budget, OrderBy, OverBudget};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

/// A partition of all characters into classes, which are numbered from 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Alphabet {
    classes: Vec<CharSet>,
    /// The first character of each range, with its class, in the order of characters.
    starts: Vec<(char, usize)>,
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
        Alphabet { classes, starts }
    }

    /// The fewest classes such that each of `sets` is a union of classes.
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

        for set in sets {
            budget.spend(cuts.len() as u64)?;
            let mut split = FxHashMap::default();
            for (first, class) in &mut cuts {
                let unused = split.len();
                *class = *split.entry((*class, set.contains(*first))).or_insert(unused);
            }
        }

        let mut ranges = vec![Vec::new(); cuts.iter().map(|cut| cut.1 + 1).max().unwrap_or(0)];
        for (index, &(first, class)) in cuts.iter().enumerate() {
            let last = cuts.get(index + 1).and_then(|next| (first..next.0).next_back());
            ranges[class].push((first, last.unwrap_or(char::MAX)));
        }
        Ok(Alphabet::new(ranges.into_iter().map(CharSet::from_ranges).collect()))
    }

    pub fn classes(&self) -> &[CharSet] {
        &self.classes
    }

    pub fn class_of(&self, c: char) -> usize {
        self.starts[self.starts.partition_point(|&(first, _)| first <= c) - 1].1
    }

    /// One character of each class.
    pub fn examples(&self) -> Vec<char> {
        self.classes.iter().filter_map(CharSet::example).collect()
    }
}
