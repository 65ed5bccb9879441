//! Takes one tree out of a forest.

use super::graph::{NOTHING, TOKEN};
use super::{Forest, numbering::Numbering};
use crate::{Node, ParseTree};
use base::{Budget, NodeId, OrderBy, OverBudget, TreeBuilder, limits};

/// One of the trees of a node.
#[derive(Clone, Copy)]
struct Choice {
    node: u32,
    class: u32,
    index: u32,
}

enum Task {
    Open(Choice),
    Close(NodeId),
}

impl Forest {
    pub(super) fn pick(
        &self,
        numbering: &Numbering,
        class: usize,
        index: u64,
        budget: &mut Budget,
    ) -> Result<ParseTree, OverBudget> {
        let root = Choice { node: self.root, class: class as u32, index: index as u32 };
        let (_, [_, start]) = self.choose(numbering, root, budget)?;
        let mut tree: TreeBuilder<Node> =
            TreeBuilder::with_capacity(self.graph.node_count().min(4 * self.input.len()));
        let mut pending = vec![Task::Open(start)];
        let mut position = 0;
        while let Some(task) = pending.pop() {
            let choice = match task {
                Task::Open(choice) => choice,
                Task::Close(node) => {
                    tree.close(node).end = position;
                    continue;
                }
            };
            if tree.node_count() as usize >= limits::TREE_NODES {
                return Err(OverBudget);
            }
            if choice.node != TOKEN {
                let (slot, [mut before, last]) = self.choose(numbering, choice, budget)?;
                // A nonterminal of the input has no rule of the user's, and is a leaf.
                if let rule @ Some(_) =
                    self.tables.plain.sources[self.tables.slot(slot).rule.0 as usize]
                {
                    pending.push(Task::Close(tree.push(Node {
                        rule,
                        start: position,
                        end: position,
                    })));
                    if last.node != NOTHING {
                        pending.push(Task::Open(last));
                    }
                    while before.node != NOTHING {
                        let (_, [earlier, last]) = self.choose(numbering, before, budget)?;
                        pending.push(Task::Open(last));
                        before = earlier;
                    }
                    continue;
                }
            }
            tree.push(Node { rule: None, start: position, end: position + 1 });
            position += 1;
        }
        Ok(tree.finish())
    }

    /// The slot of the chosen split, and the trees of its two parts.
    #[inline]
    fn choose(
        &self,
        numbering: &Numbering,
        choice: Choice,
        budget: &mut Budget,
    ) -> Result<(u32, [Choice; 2]), OverBudget> {
        budget.spend(1)?;
        match self.graph.only_split(choice.node) {
            Some(split) if choice.class == 0 && choice.index == 0 => {
                Ok((split.slot, [split.before, split.last].map(|node| Choice { node, ..choice })))
            }
            _ => self.choose_by_index(numbering, choice, budget),
        }
    }

    fn choose_by_index(
        &self,
        numbering: &Numbering,
        choice: Choice,
        budget: &mut Budget,
    ) -> Result<(u32, [Choice; 2]), OverBudget> {
        let splits = || self.graph.splits(choice.node);
        let shares = |split| numbering.shares(choice.node, split, choice.class as usize);
        budget.spend(splits().count() as u64 * (u64::from(choice.class) + 1))?;
        let mut index = u64::from(choice.index);
        // Most choices are of a node's first tree, which takes no sorting.
        let (mut first, mut all) = (None, Vec::new());
        if index == 0 {
            let with_trees = splits().filter(|&split| shares(split).any(|share| share.count > 0));
            first = with_trees.min_by_key(|&split| self.preference(split));
        } else {
            all.extend(splits());
            all.order_by(|&split| self.preference(split));
        }
        for split in first.into_iter().chain(all) {
            for share in shares(split) {
                if index < share.count {
                    let part = |node, class: usize, index: u64| Choice {
                        node,
                        class: class as u32,
                        index: index as u32,
                    };
                    let before = part(split.before, share.classes[0], index / share.last_count);
                    let last = part(split.last, share.classes[1], index % share.last_count);
                    return Ok((split.slot, [before, last]));
                }
                index -= share.count;
            }
        }
        // Only a tree too large to measure is in no class.
        Err(OverBudget)
    }
}
