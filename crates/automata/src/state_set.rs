//! Sets of NFA states as bits. Only the words that hold a member are kept, so a set is cheap both
//! when the NFA is small and when the set is.

use crate::State;

const BITS: u32 = u64::BITS;

/// A word's place, and its bits. A set is a slice of these, in order.
pub type Word = (u32, u64);

pub fn members(set: impl IntoIterator<Item = Word>) -> impl Iterator<Item = State> {
    set.into_iter().flat_map(|(place, mut bits)| {
        std::iter::from_fn(move || {
            let lowest = (bits != 0).then(|| State(place * BITS + bits.trailing_zeros()));
            bits &= bits.wrapping_sub(1);
            lowest
        })
    })
}

pub fn contains(set: &[Word], state: State) -> bool {
    let found = set.binary_search_by_key(&(state.0 / BITS), |&(place, _)| place);
    found.is_ok_and(|at| set[at].1 >> (state.0 % BITS) & 1 == 1)
}

/// A set that is being gathered.
pub struct Gathering {
    words: Vec<u64>,
    used: Vec<u32>,
}

impl Gathering {
    pub fn new(state_count: usize) -> Gathering {
        Gathering { words: vec![0; state_count.div_ceil(BITS as usize)], used: Vec::new() }
    }

    #[inline]
    pub fn contains(&self, state: State) -> bool {
        self.words[(state.0 / BITS) as usize] >> (state.0 % BITS) & 1 == 1
    }

    /// Whether the state is new.
    #[inline]
    pub fn insert(&mut self, state: State) -> bool {
        let is_new = !self.contains(state);
        self.add((state.0 / BITS, 1 << (state.0 % BITS)));
        is_new
    }

    #[inline]
    pub fn add(&mut self, (place, bits): Word) {
        let word = &mut self.words[place as usize];
        if *word == 0 {
            self.used.push(place);
        }
        *word |= bits;
    }

    /// The members of `set` that are also here.
    #[inline]
    pub fn among<'a>(&'a self, set: &'a [Word]) -> impl Iterator<Item = State> + 'a {
        members(set.iter().map(|&(place, bits)| (place, bits & self.words[place as usize])))
    }

    /// Appends the set to `words`, and leaves this empty.
    #[inline]
    pub fn drain_into(&mut self, words: &mut Vec<Word>) {
        self.used.sort_unstable();
        for place in self.used.drain(..) {
            words.push((place, std::mem::take(&mut self.words[place as usize])));
        }
    }
}
