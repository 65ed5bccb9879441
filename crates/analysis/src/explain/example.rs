//! Builds the tree that a search found, with the shortest string wherever it left that open.

use super::search::{Growth, Search};
use crate::tree::Sketch;
use crate::{Item, Label, Lookahead, Node};
use base::{NodeId, Tree, limits};
use cfg::{RuleId, Symbol, TerminalId};
use std::collections::VecDeque;

/// A sentence whose parse makes one of a conflict's moves.
#[derive(Clone, Debug)]
pub struct Continuation {
    /// The move's index among the conflict's options.
    pub option: usize,
    /// The one of its items that the tree uses.
    pub item: Item,
    pub sentence: Vec<TerminalId>,
    /// How many terminals the parser has read when it meets the conflict.
    pub position: usize,
    /// If not, this move is never right before the conflict's lookahead.
    pub has_lookahead: bool,
    pub tree: Tree<Node>,
    /// The node of the item's rule.
    pub node: NodeId,
}

struct Builder<'a> {
    search: &'a Search<'a>,
    sketch: Sketch,
    root: u32,
    rest: VecDeque<u32>,
}

/// Nothing if the tree is past the limit.
pub fn replay(search: &Search, growths: &[Growth], side: usize) -> Option<Continuation> {
    let Growth::Start { options, items } = *growths.first()? else { return None };
    let (grammar, item) = (search.places.grammar, items[side]);
    let mut builder = Builder { search, sketch: Sketch::default(), root: 0, rest: VecDeque::new() };
    let children = builder.sketch.add_each(search.places.right(item.rule));
    let (read, unread) = children.split_at(item.dot as usize);
    builder.rest.extend(unread);
    builder.put_under(item.rule, &children);
    let origin = builder.root;
    growths.iter().try_for_each(|&growth| builder.grow(growth, side))?;
    builder.fill_in()?;

    let (mut node, mut last_read) = (NodeId::ROOT, None);
    let tree = builder.sketch.tree(builder.root, 0, |number, id| {
        node = if number == origin { id } else { node };
        last_read = if Some(&number) == read.last() { Some(id) } else { last_read };
    });
    let terminal = |id: NodeId| match tree[id].label {
        Label::Symbol(Symbol::Terminal(terminal)) => Some(terminal),
        _ => None,
    };
    let sentence: Vec<TerminalId> = tree.subtree(NodeId::ROOT).filter_map(terminal).collect();
    let before = last_read.map_or(node.index(), |id| id.index() + tree.subtree(id).len());
    let position = tree.subtree(NodeId::ROOT).take(before).filter_map(terminal).count();
    let has_lookahead = Lookahead::at(grammar, &sentence, position) == search.leads.lookahead;
    Some(Continuation {
        option: options[side],
        item,
        sentence,
        position,
        has_lookahead,
        tree,
        node,
    })
}

impl Builder<'_> {
    /// The augmenting rule gets no node.
    fn put_under(&mut self, rule: Option<RuleId>, children: &[u32]) {
        let Some(rule) = rule else { return self.root = children[0] };
        let left = self.search.places.grammar[rule].left;
        self.root = self.sketch.add(Label::Symbol(Symbol::Nonterminal(left)));
        self.sketch.expand(self.root, rule, children);
    }

    fn grow(&mut self, growth: Growth, side: usize) -> Option<()> {
        let (places, leads) = (self.search.places, self.search.leads);
        match growth {
            Growth::Ascend(sides, parent) if sides[side] => {
                let (before, from_child) = places.right(parent.rule).split_at(parent.dot as usize);
                let (before, after) =
                    (self.sketch.add_each(before), self.sketch.add_each(&from_child[1..]));
                self.rest.extend(&after);
                self.put_under(parent.rule, &[before, vec![self.root], after].concat());
            }
            Growth::Expand(grown, rule) if grown == side => {
                let head = self.rest.pop_front()?;
                self.expand(head, rule).into_iter().rev().for_each(|it| self.rest.push_front(it));
            }
            Growth::Finish { sides, count, leads: has_lead } if sides[side] => {
                let nodes: Vec<u32> = self.rest.drain(..count).collect();
                if has_lead {
                    let symbols: Vec<Symbol> =
                        nodes.iter().filter_map(|&it| self.symbol(it)).collect();
                    let mut node = nodes[leads.in_string(places, &symbols)?.at];
                    while let Some(left) = self.symbol(node)?.nonterminal() {
                        let (rule, lead) = leads.of_nonterminal(left)?;
                        node = self.expand(node, rule)[lead.at];
                    }
                }
            }
            _ => {}
        }
        Some(())
    }

    fn fill_in(&mut self) -> Option<()> {
        for node in 0..limits::EXAMPLE_NODES as u32 {
            let Some(Node { rule, .. }) = self.sketch.nodes.get(node as usize) else {
                return Some(());
            };
            if let (None, Symbol::Nonterminal(left)) = (rule, self.symbol(node)?) {
                self.expand(node, self.search.places.yields.rule(left)?);
            }
            if self.sketch.nodes.len() > limits::EXAMPLE_NODES {
                break;
            }
        }
        None
    }

    fn expand(&mut self, node: u32, rule: RuleId) -> Vec<u32> {
        let children = self.sketch.add_each(&self.search.places.grammar[rule].right);
        self.sketch.expand(node, rule, &children);
        children
    }

    fn symbol(&self, node: u32) -> Option<Symbol> {
        match self.sketch.nodes[node as usize].label {
            Label::Symbol(symbol) => Some(symbol),
            Label::End | Label::Empty => None,
        }
    }
}
