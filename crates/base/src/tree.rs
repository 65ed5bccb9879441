//! The one tree behind every parse tree and AST.
//!
//! Nodes lie in one vector in preorder, each with the index just past its last descendant. Users
//! decide how deep a tree gets, so nothing here recurses, not even `Drop`.

use serde::{Deserialize, Serialize};
use std::ops::{Index, IndexMut};

/// A node's place in preorder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct NodeId(pub u32);

impl NodeId {
    pub const ROOT: NodeId = NodeId(0);

    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Entry<T> {
    value: T,
    end: u32,
}

/// A tree with at least its root.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tree<T> {
    entries: Vec<Entry<T>>,
}

/// One step of a depth-first walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visit {
    Enter(NodeId),
    Leave(NodeId),
}

impl<T> Tree<T> {
    pub fn node_count(&self) -> usize {
        self.entries.len()
    }

    pub fn is_leaf(&self, node: NodeId) -> bool {
        self.entries[node.index()].end == node.0 + 1
    }

    /// Whether `inner` is `outer` or one of its descendants.
    pub fn contains(&self, outer: NodeId, inner: NodeId) -> bool {
        outer <= inner && inner.0 < self.entries[outer.index()].end
    }

    /// `node` and its descendants in preorder. Reversed, it gives children before their parents.
    pub fn subtree(
        &self,
        node: NodeId,
    ) -> impl DoubleEndedIterator<Item = NodeId> + ExactSizeIterator + Clone + use<T> {
        (node.0..self.entries[node.index()].end).map(NodeId)
    }

    pub fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> + Clone {
        let end = self.entries[node.index()].end;
        let inside = move |next: u32| (next < end).then_some(NodeId(next));
        std::iter::successors(inside(node.0 + 1), move |child| {
            inside(self.entries[child.index()].end)
        })
    }

    /// The nodes from the root down to `node`, both included.
    pub fn path_to(&self, node: NodeId) -> Vec<NodeId> {
        let step = |&outer: &NodeId| self.children(outer).find(|&child| self.contains(child, node));
        std::iter::successors(Some(NodeId::ROOT), step).collect()
    }

    pub fn walk(&self, node: NodeId) -> impl Iterator<Item = Visit> {
        let mut ahead = self.subtree(node).peekable();
        let mut open: Vec<NodeId> = Vec::new();
        std::iter::from_fn(move || {
            match ahead
                .next_if(|&next| open.last().is_none_or(|&parent| self.contains(parent, next)))
            {
                Some(next) => {
                    open.push(next);
                    Some(Visit::Enter(next))
                }
                None => open.pop().map(Visit::Leave),
            }
        })
    }
}

impl<T: Copy> Tree<T> {
    /// From nodes that each come after their children, with the index at which their subtree starts.
    /// The last is the root of all.
    pub fn of_postorder(nodes: &[(T, u32)]) -> Tree<T> {
        let mut entries = vec![Entry { value: nodes[0].0, end: 0 }; nodes.len()];
        let mut ancestors: Vec<u32> = Vec::new();
        for (index, &(value, first)) in nodes.iter().enumerate().rev() {
            while ancestors.pop_if(|start| *start as usize > index).is_some() {}
            let depth = ancestors.len() as u32;
            entries[(first + depth) as usize] = Entry { value, end: index as u32 + depth + 1 };
            if (first as usize) < index {
                ancestors.push(first);
            }
        }
        Tree { entries }
    }
}

impl<T> Index<NodeId> for Tree<T> {
    type Output = T;

    fn index(&self, node: NodeId) -> &T {
        &self.entries[node.index()].value
    }
}

impl<T> IndexMut<NodeId> for Tree<T> {
    fn index_mut(&mut self, node: NodeId) -> &mut T {
        &mut self.entries[node.index()].value
    }
}

/// Builds a tree in preorder: `push` a node, push its descendants, then `close` it.
#[derive(Clone, Debug)]
pub struct TreeBuilder<T> {
    entries: Vec<Entry<T>>,
}

impl<T> Default for TreeBuilder<T> {
    fn default() -> Self {
        TreeBuilder::with_capacity(0)
    }
}

impl<T> TreeBuilder<T> {
    pub fn with_capacity(nodes: usize) -> Self {
        TreeBuilder { entries: Vec::with_capacity(nodes) }
    }

    #[inline]
    pub fn node_count(&self) -> u32 {
        self.entries.len() as u32
    }

    /// Adds a node, which stays a leaf unless it is closed later.
    #[inline]
    pub fn push(&mut self, value: T) -> NodeId {
        let node = NodeId(self.node_count());
        self.entries.push(Entry { value, end: node.0 + 1 });
        node
    }

    /// Makes every node pushed since `node` its descendant.
    #[inline]
    pub fn close(&mut self, node: NodeId) -> &mut T {
        let end = self.node_count();
        let entry = &mut self.entries[node.index()];
        entry.end = end;
        &mut entry.value
    }

    /// Forgets all but the first `count` nodes, as a parser does when it backtracks.
    #[inline]
    pub fn truncate(&mut self, count: u32) {
        self.entries.truncate(count as usize);
    }

    /// The first node pushed becomes the root of all the others.
    pub fn finish(mut self) -> Tree<T> {
        self.close(NodeId::ROOT);
        self.entries.shrink_to_fit();
        Tree { entries: self.entries }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> Tree<char> {
        let mut builder = TreeBuilder::default();
        builder.push('r');
        let inner = builder.push('a');
        builder.push('b');
        builder.push('c');
        builder.close(inner);
        builder.push('x');
        builder.truncate(4);
        builder.push('d');
        builder.finish()
    }

    #[test]
    fn children_and_paths() {
        let tree = sample();
        assert_eq!(tree.children(NodeId::ROOT).map(|node| tree[node]).collect::<String>(), "ad");
        assert_eq!(
            tree.path_to(NodeId(3)).iter().map(|&node| tree[node]).collect::<String>(),
            "rac"
        );
    }

    #[test]
    fn a_walk_enters_and_leaves_each_node() {
        let tree = sample();
        let spell = |visit| match visit {
            Visit::Enter(node) => tree[node],
            Visit::Leave(node) => tree[node].to_ascii_uppercase(),
        };
        assert_eq!(tree.walk(NodeId::ROOT).map(spell).collect::<String>(), "rabBcCAdDR");
        assert_eq!(tree.walk(NodeId(1)).map(spell).collect::<String>(), "abBcCA");
    }
}
