//! Matches a student's names with a table's states, so that as much as possible is right.
//!
//! Following the transitions from the start would let one slip spoil all that lies behind it. So the
//! states are taken in that order, but the best few matchings so far are all kept: a beam search.

use base::limits;
use std::cmp::Reverse;

/// What one right entry is worth. Anything less only breaks ties.
pub const ENTRY: i64 = 1 << 16;
const WIDEST_BEAM: usize = 2_000;

#[derive(Clone, Copy)]
pub struct Edge {
    pub from: usize,
    pub column: usize,
    pub to: usize,
}

/// State 0 is the start.
pub struct Puzzle<'a> {
    pub state_count: usize,
    pub name_count: usize,
    pub edges: &'a [Edge],
    /// The state that a student may leave out, with all the edges into it.
    pub dead: Option<usize>,
    /// The names in a name's row and a column.
    pub targets: &'a dyn Fn(usize, usize) -> &'a [usize],
    /// What giving a state a name is worth, apart from its edges.
    pub affinity: &'a dyn Fn(usize, usize) -> i64,
}

#[derive(Clone)]
struct Matching {
    score: i64,
    names: Vec<Option<u16>>,
}

impl Puzzle<'_> {
    /// The name of each state. No two have the same.
    pub fn solve(&self) -> Vec<Option<usize>> {
        let order = self.order();
        let mut is_taken_up = vec![false; self.state_count];
        let work = (self.name_count + 1) * (self.edges.len() + self.state_count);
        let width = (limits::MATCHING_WORK / work).clamp(1, WIDEST_BEAM);
        let mut beam = vec![Matching { score: 0, names: vec![None; self.state_count] }];
        for state in order {
            is_taken_up[state] = true;
            let touching = self.edges.iter().filter(|it| it.from == state || it.to == state);
            let settled =
                Vec::from_iter(touching.filter(|it| is_taken_up[it.from] && is_taken_up[it.to]));
            let hopes = self.hopes(state);
            let mut candidates = Vec::new();
            for (place, matching) in beam.iter().enumerate() {
                let mut is_free = vec![true; self.name_count];
                matching
                    .names
                    .iter()
                    .flatten()
                    .for_each(|&name| is_free[usize::from(name)] = false);
                let free = (0..self.name_count as u16).filter(|&name| is_free[usize::from(name)]);
                for name in [None].into_iter().chain(free.map(Some)) {
                    let name_of = |it: usize| if it == state { name } else { matching.names[it] };
                    let edges =
                        settled.iter().map(|it| self.settle(it, name_of(it.from), name_of(it.to)));
                    let hope = name.map_or(0, |name| hopes[usize::from(name)]);
                    candidates.push((
                        Reverse(matching.score + hope + edges.sum::<i64>()),
                        place,
                        name,
                    ));
                }
            }
            if candidates.len() > width {
                candidates.select_nth_unstable(width);
                candidates.truncate(width);
            }
            candidates.sort_unstable();
            let extend = |(Reverse(score), place, name): (_, usize, _)| {
                let mut names = beam[place].names.clone();
                names[state] = name;
                Matching { score, names }
            };
            beam = candidates.into_iter().map(extend).collect();
        }
        beam[0].names.iter().map(|name| name.map(usize::from)).collect()
    }

    /// Breadth first from the start, and then the others.
    fn order(&self) -> Vec<usize> {
        let (mut order, mut next) = (vec![0], 0);
        while let Some(&state) = order.get(next) {
            for edge in self.edges.iter().filter(|it| it.from == state && Some(it.to) != self.dead)
            {
                order.extend((!order.contains(&edge.to)).then_some(edge.to));
            }
            next += 1;
        }
        let others = Vec::from_iter((0..self.state_count).filter(|state| !order.contains(state)));
        [order, others].concat()
    }

    /// For each name, what it is worth for a state if all that its row says of edges comes true.
    fn hopes(&self, state: usize) -> Vec<i64> {
        let own = Vec::from_iter(
            self.edges.iter().filter(|it| it.from == state && Some(it.to) != self.dead),
        );
        let hope = |name| {
            let filled = own.iter().filter(|edge| !(self.targets)(name, edge.column).is_empty());
            (self.affinity)(state, name) + ENTRY * filled.count() as i64
        };
        (0..self.name_count).map(hope).collect()
    }

    /// What an edge adds to its hope, once both of its ends have been taken up.
    fn settle(&self, edge: &Edge, from: Option<u16>, to: Option<u16>) -> i64 {
        let targets = from.map_or(&[][..], |from| (self.targets)(from.into(), edge.column));
        let is_right = to.is_some_and(|to| targets.contains(&to.into()));
        let was_hoped = !targets.is_empty() && Some(edge.to) != self.dead;
        ENTRY * (i64::from(is_right) - i64::from(was_hoped))
    }
}
