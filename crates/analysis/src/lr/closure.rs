//! The closure of a kernel (Dragon book, 4.6.2 and 4.7.2). All the items that it adds for one
//! nonterminal have the same lookaheads, so they share a row.

use super::items::Items;
use crate::bits::{self, BitRows};

const ABSENT: u32 = u32::MAX;

/// It is used for one kernel after another, to save allocations.
pub struct Closure<'a> {
    items: &'a Items,
    /// An LR(1) item needs a lookahead, so none is added before a symbol that derives nothing.
    is_canonical: bool,
    /// Each item with its row of `lookaheads`, the kernel first.
    pub entries: Vec<(u32, u32)>,
    pub lookaheads: BitRows,
    added: Vec<usize>,
    row_of: Vec<u32>,
    /// Pairs of rows, sorted: the second has all the lookaheads of the first.
    flows: Vec<(u32, u32)>,
    pending: Vec<(u32, u32)>,
}

impl<'a> Closure<'a> {
    /// With a `width` of 0 there are no lookaheads.
    pub fn new(items: &'a Items, width: usize, is_canonical: bool) -> Closure<'a> {
        Closure {
            items,
            is_canonical,
            entries: Vec::new(),
            lookaheads: BitRows::without_rows(width),
            added: Vec::new(),
            row_of: vec![ABSENT; items.initial.count()],
            flows: Vec::new(),
            pending: Vec::new(),
        }
    }

    /// The kernel's lookaheads are in `given`, from `first_row` on. Returns the steps of work.
    pub fn close(&mut self, kernel: &[u32], given: &BitRows, first_row: usize) -> u64 {
        let items = self.items;
        self.added.drain(..).for_each(|nonterminal| self.row_of[nonterminal] = ABSENT);
        self.entries.clear();
        self.entries.extend(kernel.iter().copied().zip(0..));
        self.flows.clear();
        self.lookaheads.resize(0);
        (0..kernel.len()).for_each(|row| self.lookaheads.push(given.row(first_row + row)));

        let mut done = 0;
        while let Some(&(item, row)) = self.entries.get(done) {
            done += 1;
            let Some(wanted) = items.nonterminal(items.next[item as usize]) else { continue };
            let (first, can_end) =
                (items.first_beyond.row(item as usize), items.can_end[item as usize]);
            if self.row_of[wanted] == ABSENT {
                if self.is_canonical && !can_end && first.iter().all(|&word| word == 0) {
                    continue;
                }
                let new_row = kernel.len() + self.added.len();
                self.row_of[wanted] = new_row as u32;
                self.added.push(wanted);
                self.lookaheads.resize(new_row + 1);
                self.entries.extend(items.initial[wanted].iter().map(|&it| (it, new_row as u32)));
            }
            bits::add_all(self.lookaheads.row_mut(self.row_of[wanted] as usize), first);
            if can_end && self.lookaheads.width() > 0 {
                self.flows.push((row, self.row_of[wanted]));
            }
        }
        (self.entries.len() as u64 + self.propagate()) * (2 + self.lookaheads.width() as u64 / 2)
    }

    /// One pass does most of it. A row that grows after its turn is passed on again.
    fn propagate(&mut self) -> u64 {
        let mut work = 0;
        for &flow in &self.flows {
            self.pending.push(flow);
            while let Some((from, into)) = self.pending.pop() {
                work += 1;
                if self.lookaheads.pour(from as usize, into as usize) && into <= flow.0 {
                    let onward = &self.flows[self.flows.partition_point(|it| it.0 < into)..];
                    self.pending.extend(onward.iter().take_while(|it| it.0 == into));
                }
            }
        }
        work
    }
}
