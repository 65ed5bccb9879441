//! Whether two automata accept the same strings.

use crate::too_large::budget;
use crate::{Alphabet, Dfa, State, TooLarge};
use base::{Budget, OverBudget};
use rustc_hash::FxHashSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    First,
    Second,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counterexample {
    pub string: String,
    pub only_in: Side,
}

/// A state of each automaton. `None` is the error state.
pub(crate) type Pair = [Option<State>; 2];

/// Two automata that read the same string side by side.
pub(crate) struct Product<'a> {
    dfas: [&'a Dfa; 2],
    /// For each class of the shared alphabet, its class in each automaton.
    classes: Vec<[usize; 2]>,
}

impl<'a> Product<'a> {
    pub const START: Pair = [Some(State::START); 2];

    /// Each automaton must treat alike the characters of each class of `alphabet`.
    pub fn new(dfas: [&'a Dfa; 2], alphabet: &Alphabet) -> Product<'a> {
        let own_classes = |c: char| dfas.map(|dfa| dfa.alphabet().class_of(c));
        Product { dfas, classes: alphabet.examples().into_iter().map(own_classes).collect() }
    }

    pub fn accepts(&self, pair: Pair) -> [bool; 2] {
        [0, 1].map(|side| pair[side].is_some_and(|state| self.dfas[side].accepts(state).is_some()))
    }

    pub fn row(&self, pair: Pair) -> impl Iterator<Item = Pair> {
        self.classes
            .iter()
            .map(move |class| [0, 1].map(|side| self.dfas[side].row(pair[side]?)[class[side]]))
    }
}

/// A shortest string in just one of the languages, the first in code-point order, or `None` if
/// they are equal. The search is breadth first, and quickest on minimal automata.
pub fn compare(first: &Dfa, second: &Dfa) -> Result<Option<Counterexample>, TooLarge> {
    Ok(search([first, second], &mut budget())?)
}

/// What it costs to remember a pair, beside looking at a move.
const PAIR_WORK: u64 = 30;

fn search(dfas: [&Dfa; 2], budget: &mut Budget) -> Result<Option<Counterexample>, OverBudget> {
    let alphabet =
        Alphabet::separating(dfas.iter().flat_map(|dfa| dfa.alphabet().classes()), budget)?;
    let product = Product::new(dfas, &alphabet);
    // Each pair, with the place of the pair before it and the class that led from there.
    let mut queue = vec![(Product::START, 0, 0)];
    let mut seen = FxHashSet::from_iter([Product::START, [None; 2]]);
    let mut place = 0;
    while let Some(&(pair, ..)) = queue.get(place) {
        budget.spend(PAIR_WORK + alphabet.classes().len() as u64)?;
        let [in_first, in_second] = product.accepts(pair);
        if in_first != in_second {
            let way = std::iter::successors(Some(place), |&at| Some(queue[at].1))
                .take_while(|&at| at > 0);
            let backwards: Vec<char> =
                way.filter_map(|at| alphabet.classes()[queue[at].2].first()).collect();
            let only_in = if in_first { Side::First } else { Side::Second };
            return Ok(Some(Counterexample {
                string: backwards.into_iter().rev().collect(),
                only_in,
            }));
        }
        let fresh = product.row(pair).enumerate().filter(|&(_, next)| seen.insert(next));
        queue.extend(fresh.map(|(class, next)| (next, place, class)));
        place += 1;
    }
    Ok(None)
}
