//! Chooses the nodes to draw, so that a tree of any size makes a small picture.
//!
//! The path to one node is open, and so is the largest small subtree around that node. Everything
//! else is folded. Long runs of siblings and of levels are replaced by gaps.

use super::Subject;
use base::{NodeId, limits};
use protocol::{Fold, NodeKey, TreeRequest};

/// A tree with no more nodes is drawn whole.
const WHOLE: usize = 90;
/// In a larger one, the nodes drawn around the selection, and under a node unfolded by hand.
const NEAR: usize = 40;
const BY_HAND: usize = 20;
/// The same, when a tree is unfolded as far as can be drawn.
const UNFOLDED: usize = 800;
/// Past this many drawn nodes, nothing more unfolds.
const MOST: usize = 1_200;

/// Siblings and ancestors drawn beside and above a node, where there are too many for all.
const SIBLINGS: usize = 7;
const FAR_SIBLINGS: usize = 3;
const UNFOLDED_SIBLINGS: usize = 60;
const ANCESTORS: usize = 12;

pub struct Shown {
    pub node: NodeId,
    pub key: NodeKey,
    pub parent: Option<usize>,
    pub fold: Fold,
    /// What a gap stands for.
    pub hidden: Option<Hidden>,
}

#[derive(Clone, Copy)]
pub enum Hidden {
    Siblings {
        count: usize,
        first: NodeId,
        last: NodeId,
    },
    Levels {
        count: usize,
    },
    /// The ε under an empty rule, whose node it shares.
    Nothing,
}

struct Pending {
    node: NodeId,
    parent: Option<usize>,
    depth: usize,
    /// How many nodes may be drawn for its subtree.
    allowance: usize,
    hidden: Option<Hidden>,
}

/// The nodes to draw, in preorder. `path` leads from the root to the node to unfold around.
pub fn fold(subject: &impl Subject, path: &[NodeId], wanted: &TreeRequest) -> Vec<Shown> {
    let (whole, near) =
        if wanted.options.is_unfolded { (UNFOLDED, UNFOLDED) } else { (WHOLE, NEAR) };
    let is_whole = wanted.options.is_whole && fits(subject, path[0], limits::EXPORT_NODES);
    let (top, top_allowance) = if is_whole || fits(subject, path[0], whole) {
        (0, whole)
    } else {
        let small = path.iter().rev().take_while(|&&node| fits(subject, node, near)).count();
        (path.len() - small.max(1), near)
    };
    // The levels between the root and this one are left out.
    let resume = if top > 2 * ANCESTORS { top - ANCESTORS } else { 1 };

    let mut shown: Vec<Shown> = Vec::new();
    let mut pending =
        vec![Pending { node: path[0], parent: None, depth: 0, allowance: 0, hidden: None }];
    while let Some(Pending { node, parent, depth, mut allowance, hidden }) = pending.pop() {
        let index = shown.len();
        let key = NodeKey { offset: subject.span(node).start, depth: depth as u32 };
        let child = |node, allowance, hidden| Pending {
            node,
            parent: Some(index),
            depth: depth + 1,
            allowance,
            hidden,
        };
        let is_on_path = path.get(depth) == Some(&node);
        if is_on_path && depth == 1 && resume > 1 {
            let hidden = Some(Hidden::Levels { count: resume - 1 });
            shown.push(Shown { node: path[resume - 1], key, parent, fold: Fold::Leaf, hidden });
            pending.push(Pending { depth: resume, ..child(path[resume], 0, None) });
            continue;
        }
        if hidden.is_some() || subject.children(node).next().is_none() {
            shown.push(Shown { node, key, parent, fold: Fold::Leaf, hidden });
            if hidden.is_none() && subject.is_empty_rule(node) {
                pending.push(child(node, 0, Some(Hidden::Nothing)));
            }
            continue;
        }

        if is_on_path && depth == top {
            allowance = allowance.max(top_allowance);
        }
        let by_hand = wanted.folds.iter().find(|(folded, _)| *folded == key).map(|fold| fold.1);
        if by_hand == Some(true) {
            allowance = allowance.max(BY_HAND);
        }
        let has_room = is_on_path || index + pending.len() < MOST;
        let is_open = is_whole || has_room && by_hand.unwrap_or(is_on_path || allowance > 1);
        let fold = if is_open { Fold::Open } else { Fold::Closed };
        shown.push(Shown { node, key, parent, fold, hidden });
        if !is_open {
            continue;
        }

        let children: Vec<NodeId> = subject.children(node).collect();
        if is_whole || fits(subject, node, allowance) {
            pending.extend(children.iter().rev().map(|&it| child(it, allowance, None)));
            continue;
        }
        let next = path.get(depth + 1).filter(|_| is_on_path);
        let middle = next.map_or(0, |next| children.partition_point(|child| child < next));
        let width = match wanted.options.is_unfolded {
            true => UNFOLDED_SIBLINGS,
            false if is_on_path && depth + 1 < top => FAR_SIBLINGS,
            false => SIBLINGS,
        };
        let (before, drawn, after) = window(&children, middle, width);
        let share = allowance.saturating_sub(1) / drawn.len();
        let gap = |run: &[NodeId], nearest: Option<&NodeId>| {
            let (count, first, last) = (run.len(), *run.first()?, *run.last()?);
            Some(child(*nearest?, 0, Some(Hidden::Siblings { count, first, last })))
        };
        pending.extend(gap(after, after.first()));
        pending.extend(drawn.iter().rev().map(|&it| child(it, share, None)));
        pending.extend(gap(before, before.last()));
    }
    shown
}

fn fits(subject: &impl Subject, node: NodeId, allowance: usize) -> bool {
    let mut shown = subject.tree().subtree(node).filter(|&inner| subject.is_shown(inner));
    shown.nth(allowance).is_none()
}

/// Splits off about `width` children around the one at `middle`. A gap never hides just one.
fn window(children: &[NodeId], middle: usize, width: usize) -> (&[NodeId], &[NodeId], &[NodeId]) {
    let count = children.len();
    if count <= width + 3 {
        return (&[], children, &[]);
    }
    let start = middle.saturating_sub(width / 2).min(count - width);
    let end = if start + width + 1 == count { count } else { start + width };
    let start = if start == 1 { 0 } else { start };
    (&children[..start], &children[start..end], &children[end..])
}

/// The index of the node as drawn, or of the fold or gap that hides it.
pub fn stand_in(subject: &impl Subject, shown: &[Shown], node: NodeId) -> Option<usize> {
    let tree = subject.tree();
    if !subject.is_shown(node) {
        return None;
    }
    let holds = |shown: &Shown| match shown.hidden {
        Some(Hidden::Siblings { first, last, .. }) => {
            first <= node && (node <= last || tree.contains(last, node))
        }
        // These levels start at the root's child whose subtree holds the gap's own node.
        Some(Hidden::Levels { .. }) => subject
            .children(subject.root())
            .any(|top| tree.contains(top, shown.node) && tree.contains(top, node)),
        Some(Hidden::Nothing) => false,
        None => tree.contains(shown.node, node),
    };
    shown.iter().rposition(holds)
}
