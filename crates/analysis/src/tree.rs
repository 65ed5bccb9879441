//! The trees that grow under a parser or a search, upward as well as downward.

use base::{Tree, TreeBuilder};
use cfg::{RuleId, Symbol};
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    Symbol(Symbol),
    /// The end marker.
    End,
    /// The `ε` under an empty rule.
    Empty,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node {
    pub label: Label,
    /// The rule that gives it its children.
    pub rule: Option<RuleId>,
    /// In a trace, the index of the step that expanded, matched, shifted or reduced it.
    pub step: Option<u32>,
}

/// Nodes in the order of their making.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sketch {
    pub nodes: Vec<Node>,
    ranges: Vec<Range<u32>>,
    children: Vec<u32>,
}

impl Sketch {
    pub fn add(&mut self, label: Label) -> u32 {
        self.nodes.push(Node { label, rule: None, step: None });
        self.ranges.push(0..0);
        self.nodes.len() as u32 - 1
    }

    pub fn add_each(&mut self, symbols: &[Symbol]) -> Vec<u32> {
        symbols.iter().map(|&symbol| self.add(Label::Symbol(symbol))).collect()
    }

    pub fn expand(&mut self, node: u32, rule: RuleId, children: &[u32]) {
        self.nodes[node as usize].rule = Some(rule);
        let first = self.children.len() as u32;
        self.children.extend(children);
        self.ranges[node as usize] = first..self.children.len() as u32;
    }

    /// The tree under `root`, without what the steps from `steps` on did. `on_node` is told the
    /// number here of each node there.
    pub fn tree(
        &self,
        root: u32,
        steps: usize,
        mut on_node: impl FnMut(u32, base::NodeId),
    ) -> Tree<Node> {
        let mut builder = TreeBuilder::default();
        let mut pending = vec![(root, None)];
        while let Some((number, opened)) = pending.pop() {
            if let Some(opened) = opened {
                builder.close(opened);
                continue;
            }
            let node = self.nodes[number as usize];
            let is_later = node.step.is_some_and(|step| step as usize >= steps);
            let node = if is_later { Node { rule: None, step: None, ..node } } else { node };
            let id = builder.push(node);
            on_node(number, id);
            if node.rule.is_some() {
                let Range { start, end } = self.ranges[number as usize];
                if start == end {
                    builder.push(Node { label: Label::Empty, rule: None, step: None });
                }
                pending.push((number, Some(id)));
                let children = &self.children[start as usize..end as usize];
                pending.extend(children.iter().rev().map(|&child| (child, None)));
            }
        }
        builder.finish()
    }
}
