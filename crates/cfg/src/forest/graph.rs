//! The nodes of a shared forest. A node stands for a nonterminal, or for the first symbols of a
//! rule, over one stretch of the input. Each way to derive it is a *split* into the last symbol and
//! those before it.

use fixedbitset::FixedBitSet;

/// In place of a node: no symbols at all. Also the origin of a node that derives ε.
pub(crate) const NOTHING: u32 = u32::MAX;
/// In place of a node: one token.
pub(crate) const TOKEN: u32 = u32::MAX - 1;
/// In place of a slot: a chain that is not written out.
const SHORTCUT: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Split {
    /// The rule, with its dot after `last`.
    pub slot: u32,
    pub before: u32,
    pub last: u32,
    next: u32,
}

impl Split {
    /// Those of its two parts that are nodes.
    pub fn parts(self) -> impl Iterator<Item = u32> {
        [self.before, self.last].into_iter().filter(|&part| part < TOKEN)
    }
}

#[derive(Clone, Copy, Debug)]
struct Node {
    origin: u32,
    first_split: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Graph {
    nodes: Vec<Node>,
    splits: Vec<Split>,
    has_shortcuts: bool,
    has_choices: bool,
}

impl Graph {
    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    pub fn split_count(&self) -> usize {
        self.splits.len()
    }

    pub fn has_shortcuts(&self) -> bool {
        self.has_shortcuts
    }

    /// False only if no node has two splits.
    pub fn has_choices(&self) -> bool {
        self.has_choices
    }

    pub fn origin(&self, node: u32) -> u32 {
        self.nodes[node as usize].origin
    }

    pub fn splits(&self, node: u32) -> impl Iterator<Item = Split> {
        let at = |split: u32| self.splits.get(split as usize).copied();
        std::iter::successors(
            at(self.nodes[node as usize].first_split),
            move |split| at(split.next),
        )
    }

    pub fn only_split(&self, node: u32) -> Option<Split> {
        self.splits(node).next().filter(|split| split.next == NOTHING)
    }

    pub fn add_node(&mut self, origin: u32) -> u32 {
        self.nodes.push(Node { origin, first_split: NOTHING });
        self.nodes.len() as u32 - 1
    }

    #[inline]
    pub fn add_split(&mut self, node: u32, slot: u32, before: u32, last: u32) {
        let first = &mut self.nodes[node as usize].first_split;
        let next = std::mem::replace(first, self.splits.len() as u32);
        self.has_choices |= next != NOTHING;
        self.splits.push(Split { slot, before, last, next });
    }

    pub fn add_shortcut(&mut self, top: u32, bottom: u32) {
        self.has_shortcuts = true;
        self.add_split(top, SHORTCUT, NOTHING, bottom);
    }

    /// Removes the shortcuts of `node`, and gives the nodes that they lead to.
    pub fn take_shortcuts(&mut self, node: u32) -> Vec<u32> {
        let mut bottoms = Vec::new();
        let first = &mut self.nodes[node as usize].first_split;
        let mut at = std::mem::replace(first, NOTHING);
        while let Some(split) = self.splits.get_mut(at as usize) {
            let next = split.next;
            if split.slot == SHORTCUT {
                bottoms.push(split.last);
            } else {
                split.next = std::mem::replace(first, at);
            }
            at = next;
        }
        bottoms
    }

    pub fn truncate(&mut self, nodes: u32, splits: u32) {
        self.nodes.truncate(nodes as usize);
        self.splits.truncate(splits as usize);
    }

    pub fn with_several_trees(&self) -> FixedBitSet {
        let mut users = vec![Vec::new(); self.nodes.len()];
        let mut pending = Vec::new();
        for node in 0..self.nodes.len() as u32 {
            match self.only_split(node) {
                Some(split) => split.parts().for_each(|part| users[part as usize].push(node)),
                None => pending.push(node),
            }
        }
        let mut several = FixedBitSet::with_capacity(self.nodes.len());
        while let Some(node) = pending.pop() {
            if !several.put(node as usize) {
                pending.extend(&users[node as usize]);
            }
        }
        several
    }

    /// The nodes under `root`, each after its parts. With a cycle there is no such order: the nodes
    /// are all there, and the flag is set.
    pub fn bottom_up(&self, root: u32) -> (Vec<u32>, bool) {
        #[derive(Clone, Copy, PartialEq)]
        enum Mark {
            New,
            Open,
            Done,
        }
        let mut marks = vec![Mark::New; self.nodes.len()];
        let (mut order, mut has_cycle) = (Vec::with_capacity(marks.len()), false);
        // The nodes above, each with the split to go on from.
        let mut path = Vec::new();
        let (mut node, mut at) = (root, self.nodes[root as usize].first_split);
        marks[root as usize] = Mark::Open;
        loop {
            let Some(split) = self.splits.get(at as usize) else {
                marks[node as usize] = Mark::Done;
                order.push(node);
                let Some(above) = path.pop() else { break };
                (node, at) = above;
                continue;
            };
            let mark = |part: u32| marks.get(part as usize).copied().unwrap_or(Mark::Done);
            let part = match (mark(split.before), mark(split.last)) {
                (Mark::New, _) => split.before,
                (_, Mark::New) => split.last,
                (before, last) => {
                    has_cycle |= before == Mark::Open || last == Mark::Open;
                    at = split.next;
                    continue;
                }
            };
            marks[part as usize] = Mark::Open;
            path.push((node, at));
            (node, at) = (part, self.nodes[part as usize].first_split);
        }
        (order, has_cycle)
    }
}
