//! Counts the trees of each node, as far as is needed to find one by its index.
//!
//! Infinitely many trees are divided into finite *classes*: class k has those with k more nodes than
//! the smallest. Finitely many are all in class 0.

use super::graph::{Graph, Split, TOKEN};
use base::{Budget, OverBudget};
use std::{cmp::Reverse, collections::BinaryHeap};

#[derive(Debug, Default)]
pub(super) struct Numbering {
    /// By class and node. Counts stop at `u64::MAX`, which is past any index.
    counts: Vec<Vec<u64>>,
    /// By node: the size of its smallest tree. Empty if there is one class.
    sizes: Vec<u64>,
}

/// The trees of a split whose two parts are of given classes.
pub(super) struct Share {
    pub classes: [usize; 2],
    pub count: u64,
    pub last_count: u64,
}

/// In wasm, a product that is checked for overflow is a call to a routine for 128 bits.
fn product(a: u64, b: u64) -> u64 {
    if (a | b) >> 32 == 0 { a * b } else { a.saturating_mul(b) }
}

impl Numbering {
    /// It takes one step for each split, which was paid for when the split was made.
    pub fn of_finite(graph: &Graph, bottom_up: &[u32]) -> Self {
        let mut counts = vec![0; graph.node_count()];
        for &node in bottom_up {
            let count = |part: u32| counts.get(part as usize).copied().unwrap_or(1);
            let trees = |split: Split| product(count(split.before), count(split.last));
            counts[node as usize] = graph.splits(node).map(trees).fold(0, u64::saturating_add);
        }
        Numbering { counts: vec![counts], sizes: Vec::new() }
    }

    /// A node's trees in class 0, unless they are too many to count here.
    pub fn exact_count(&self, node: u32) -> Option<u64> {
        Some(self.count(node, 0)).filter(|&count| count < u64::MAX)
    }

    /// With enough classes to have the tree of `root` at `index`.
    pub fn by_size(
        graph: &Graph,
        nodes: &[u32],
        root: u32,
        index: u32,
        budget: &mut Budget,
    ) -> Result<Self, OverBudget> {
        let mut numbering = Numbering::default();
        let smallest_first = numbering.find_sizes(graph, nodes, budget)?;
        while numbering.locate(root, index).is_none() {
            numbering.add_class(graph, &smallest_first, budget)?;
        }
        Ok(numbering)
    }

    /// The class of a tree, and its index there.
    pub fn locate(&self, node: u32, index: u32) -> Option<(usize, u64)> {
        let mut index = u64::from(index);
        for (class, counts) in self.counts.iter().enumerate() {
            match index.checked_sub(counts[node as usize]) {
                Some(later) => index = later,
                None => return Some((class, index)),
            }
        }
        None
    }

    pub fn shares(&self, node: u32, split: Split, class: usize) -> impl Iterator<Item = Share> {
        let excess = self.sizes.get(node as usize).map_or(0, |size| self.size_of(split) - size);
        let ways = (class as u64 + 1).saturating_sub(excess) as usize;
        (0..ways).map(move |first| {
            let classes = [first, ways - 1 - first];
            let last_count = self.count(split.last, classes[1]);
            let count = product(self.count(split.before, first), last_count);
            Share { classes, count, last_count }
        })
    }

    fn count(&self, part: u32, class: usize) -> u64 {
        if part < TOKEN { self.counts[class][part as usize] } else { u64::from(class == 0) }
    }

    fn size_of(&self, split: Split) -> u64 {
        split.parts().fold(1, |sum, part| sum.saturating_add(self.sizes[part as usize]))
    }

    fn add_class(
        &mut self,
        graph: &Graph,
        order: &[u32],
        budget: &mut Budget,
    ) -> Result<(), OverBudget> {
        let class = self.counts.len();
        budget.spend(3 * graph.node_count() as u64)?;
        self.counts.push(vec![0; graph.node_count()]);
        for &node in order {
            let mut sum = 0u64;
            for split in graph.splits(node) {
                budget.spend(class as u64 + 1)?;
                sum = (self.shares(node, split, class))
                    .fold(sum, |sum, share| sum.saturating_add(share.count));
            }
            self.counts[class][node as usize] = sum;
        }
        Ok(())
    }

    /// Dijkstra's algorithm, where a split waits for both its parts. Gives the nodes by size.
    fn find_sizes(
        &mut self,
        graph: &Graph,
        nodes: &[u32],
        budget: &mut Budget,
    ) -> Result<Vec<u32>, OverBudget> {
        self.sizes = vec![u64::MAX; graph.node_count()];
        let mut users = vec![Vec::new(); graph.node_count()];
        let mut ready = BinaryHeap::new();
        for &node in nodes {
            for split in graph.splits(node) {
                budget.spend(16)?;
                split.parts().for_each(|part| users[part as usize].push((node, split)));
                ready.extend(split.parts().next().is_none().then_some(Reverse((1, node))));
            }
        }
        let mut offers = self.sizes.clone();
        let mut order = Vec::new();
        while let Some(Reverse((size, node))) = ready.pop() {
            if self.sizes[node as usize] == u64::MAX {
                self.sizes[node as usize] = size;
                order.push(node);
                for &(user, split) in &users[node as usize] {
                    let size = self.size_of(split);
                    if size < offers[user as usize] {
                        offers[user as usize] = size;
                        ready.push(Reverse((size, user)));
                    }
                }
            }
        }
        Ok(order)
    }
}
