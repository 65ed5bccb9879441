//! Sets of lookaheads, as rows of bits in one allocation.

use crate::Lookahead;
use base::{Budget, OverBudget};

/// Memory is scarcer than time, so a word that is kept costs this many steps.
pub const KEPT_WORD: u64 = 12;

#[derive(Clone, Debug, Default)]
pub struct BitRows {
    width: usize,
    words: Vec<u64>,
}

impl BitRows {
    /// `rows` empty sets of `width` words.
    pub fn new(rows: usize, width: usize, budget: &mut Budget) -> Result<BitRows, OverBudget> {
        budget.spend(rows as u64 * width as u64 * KEPT_WORD)?;
        Ok(BitRows { width, words: vec![0; rows * width] })
    }

    pub const fn without_rows(width: usize) -> BitRows {
        BitRows { width, words: Vec::new() }
    }

    pub const fn width(&self) -> usize {
        self.width
    }

    #[inline]
    pub fn row(&self, row: usize) -> &[u64] {
        &self.words[row * self.width..][..self.width]
    }

    #[inline]
    pub fn row_mut(&mut self, row: usize) -> &mut [u64] {
        &mut self.words[row * self.width..][..self.width]
    }

    #[inline]
    pub fn push(&mut self, set: &[u64]) {
        self.words.extend_from_slice(set);
    }

    /// Drops rows, or adds empty ones.
    pub fn resize(&mut self, rows: usize) {
        self.words.resize(rows * self.width, 0);
    }

    /// Adds one row's members to another's, and tells whether that grew.
    #[inline]
    pub fn pour(&mut self, from: usize, into: usize) -> bool {
        let mut added = 0;
        for word in 0..self.width {
            let source = self.words[from * self.width + word];
            let target = &mut self.words[into * self.width + word];
            added |= source & !*target;
            *target |= source;
        }
        added != 0
    }
}

#[inline]
pub fn contains(set: &[u64], member: Lookahead) -> bool {
    set.get(member.0 as usize / 64).is_some_and(|word| word >> (member.0 % 64) & 1 == 1)
}

#[inline]
pub fn insert(set: &mut [u64], member: Lookahead) {
    set[member.0 as usize / 64] |= 1 << (member.0 % 64);
}

pub fn remove(set: &mut [u64], member: Lookahead) {
    set[member.0 as usize / 64] &= !(1 << (member.0 % 64));
}

#[inline]
pub fn add_all(set: &mut [u64], others: &[u64]) {
    set.iter_mut().zip(others).for_each(|(word, other)| *word |= other);
}

pub fn count(set: &[u64]) -> usize {
    set.iter().map(|word| word.count_ones() as usize).sum()
}

pub fn members(words: impl IntoIterator<Item = u64>) -> impl Iterator<Item = Lookahead> {
    (0..).step_by(64).zip(words).flat_map(|(base, mut word): (u32, u64)| {
        std::iter::from_fn(move || {
            let bit = (word != 0).then(|| word.trailing_zeros())?;
            word &= word - 1;
            Some(Lookahead(base + bit))
        })
    })
}

pub fn list(set: &[u64]) -> Vec<Lookahead> {
    members(set.iter().copied()).collect()
}

/// The members of more than one of `sets`: in a table, the cells of a row that are in conflict.
pub fn overlap<'a>(width: usize, sets: impl IntoIterator<Item = &'a [u64]>) -> Vec<u64> {
    let (mut once, mut twice) = (vec![0; width], vec![0; width]);
    for set in sets {
        for word in 0..width {
            twice[word] |= once[word] & set[word];
            once[word] |= set[word];
        }
    }
    twice
}
