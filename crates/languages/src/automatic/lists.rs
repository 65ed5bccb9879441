//! Undoes the recursion by which a grammar says "and so on".

use super::parts::{Part, Parts};
use base::NodeId;

impl Parts<'_> {
    /// `flat`, the parts of `node`, with the tail of a recursive list spliced in.
    pub fn flattened(&self, node: NodeId, mut flat: Vec<NodeId>) -> Vec<NodeId> {
        // How `E → E E` groups is what its tree is for.
        let mut is_list = flat.len() > 1
            && !self.is_same(flat[0], node)
            && self.label(node).is_none()
            && !self.place(node).is_nesting
            && flat.iter().all(|&part| self.is_item(part));
        while let [.., before, tail] = flat[..] {
            let is_own = self.is_same(tail, node);
            if !self.place(tail).is_tail && !is_own {
                break;
            }
            let (inner, is_plain) = (self.of(tail), self.label(tail).is_none());
            let ends = |more: &[NodeId]| more.iter().all(|&rest| self.is_same(rest, tail));
            // `item ~ "," ~ list`, or the textbook's `"+" ~ term ~ rest`, which stands for a loop.
            let continues = match inner[..] {
                _ if is_own => {
                    is_list
                        && is_plain
                        && inner.iter().all(|&part| self.is_item(part))
                        && inner.first().is_none_or(|&first| !self.is_same(first, node))
                }
                [item, ref more @ ..] if self.is_same(item, before) => is_plain && ends(more),
                [sign, operand, ref more @ ..] => {
                    let is_separator = is_plain && matches!(self.sign(sign), "," | ";");
                    is_list &= is_separator;
                    (is_separator || self.is_infix(sign))
                        && !self.is_same(operand, tail)
                        && ends(more)
                        && self.kind(before) == Part::Operand
                }
                _ => false,
            };
            if !continues {
                break;
            }
            flat.pop();
            flat.extend(inner);
        }
        flat
    }

    /// For a rule that is a list, the nodes of that rule which each hold one item, in the source's order.
    pub fn links(&self, list: NodeId) -> Option<Vec<NodeId>> {
        let next = |&link: &NodeId| self.syntax.parts(link).find(|&part| self.is_same(part, list));
        if !self.place(list).is_list {
            return None;
        }
        let mut links = Vec::from_iter(std::iter::successors(Some(list), next));
        if self.syntax.parts(list).next().is_some_and(|first| self.is_same(first, list)) {
            links.reverse();
        }
        links.retain(|&link| !self.item(link).is_empty());
        Some(links)
    }

    /// The parts of one of the [`Parts::links`], without the rest of the list and the separator.
    pub fn item(&self, link: NodeId) -> Vec<NodeId> {
        let mut parts = self.of(link);
        parts.retain(|&part| !self.is_same(part, link));
        let is_separator = |part: &NodeId| matches!(self.sign(*part), "," | ";");
        parts.pop_if(|last| is_separator(last));
        parts.drain(..usize::from(parts.first().is_some_and(is_separator)));
        parts
    }
}
