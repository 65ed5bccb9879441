//! Grows two trees outward from a conflict, one for each move, short sentences first.
//!
//! Left of the conflict both trees have the same symbols, as the parser has one stack. Right of it
//! each has its own *rest*. While a rest is empty, the trees grow up and to the left; otherwise the
//! rests are expanded and matched.

mod frontier;

use super::example::{self, Continuation};
use super::lead::Leads;
use super::places::Places;
use crate::{Item, Move, State};
use base::{Budget, limits};
use cfg::{RuleId, Symbol};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    /// Both trees have the same sentence.
    OneSentence,
    /// They have the same input up to the conflict, and its lookahead.
    OnePrefix,
    /// Whatever comes after the conflict.
    AnyLookahead,
}

pub enum Stopped {
    /// There are no such trees.
    Exhausted,
    /// There are none for a sentence of up to this length.
    Beyond(usize),
}

/// How the trees grow. The flags say which of the two do.
#[derive(Clone, Copy)]
pub enum Growth {
    Start {
        options: [usize; 2],
        items: [Item; 2],
    },
    /// Both dots move left.
    Retreat,
    Ascend([bool; 2], Item),
    Expand(usize, RuleId),
    /// So many symbols of the rest take their shortest strings, with the lookahead first if `leads`.
    Finish {
        sides: [bool; 2],
        count: usize,
        leads: bool,
    },
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Side {
    /// The rule at the root, with the dot at the pair's place.
    item: Item,
    rest: Vec<Symbol>,
    /// The lookahead has yet to come from the rest.
    awaits: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Pair {
    place: State,
    sides: [Side; 2],
}

#[derive(Clone)]
struct Grown {
    pair: Pair,
    /// The fewest terminals under each root.
    lengths: [u32; 2],
}

struct Visit {
    pair: Rc<Pair>,
    lengths: [u32; 2],
    /// No sentence that this grows into is shorter.
    least: u32,
    parent: Option<usize>,
    growth: Growth,
}

pub struct Search<'a> {
    pub places: &'a Places<'a>,
    pub leads: &'a Leads,
    pub place: State,
    pub options: &'a [(Move, Vec<Item>)],
}

struct Frontier<'a> {
    search: &'a Search<'a>,
    aim: Aim,
    budget: Budget,
    visits: Vec<Visit>,
    best: FxHashMap<Rc<Pair>, u64>,
    queue: BinaryHeap<(Reverse<u64>, usize)>,
    current: Option<usize>,
}

impl Search<'_> {
    /// A sentence for one option, with the lookahead if any has it.
    pub fn alone(&self, option: usize) -> Option<Continuation> {
        let run = |aim| self.run(aim, [[option; 2]].into_iter());
        let found = match run(Aim::OnePrefix) {
            Err(Stopped::Exhausted) => run(Aim::AnyLookahead),
            found => found,
        };
        found.ok().map(|[first, _]| first)
    }

    pub fn run(
        &self,
        aim: Aim,
        pairs: impl Iterator<Item = [usize; 2]>,
    ) -> Result<[Continuation; 2], Stopped> {
        let mut frontier = Frontier {
            search: self,
            aim,
            budget: Budget::new(limits::CONFLICT_WORK),
            visits: Vec::new(),
            best: FxHashMap::default(),
            queue: BinaryHeap::new(),
            current: None,
        };
        frontier.start(pairs).map_err(|_| Stopped::Beyond(0))?;
        loop {
            let (_, number) = frontier.queue.pop().ok_or(Stopped::Exhausted)?;
            frontier.current = Some(number);
            let visit = &frontier.visits[number];
            let grown = Grown { pair: Pair::clone(&visit.pair), lengths: visit.lengths };
            if frontier.is_done(&grown.pair) {
                let back = std::iter::successors(Some(number), |&it| frontier.visits[it].parent);
                let mut growths: Vec<Growth> = back.map(|it| frontier.visits[it].growth).collect();
                growths.reverse();
                let [first, second] = [0, 1].map(|side| example::replay(self, &growths, side));
                return first.zip(second).map(Into::into).ok_or_else(|| frontier.beyond(number));
            }
            frontier.grow(&grown).map_err(|_| frontier.beyond(number))?;
        }
    }
}
