//! All the parse trees of one input, with their common parts shared.

pub(crate) mod graph;
mod numbering;
mod pick;
pub(crate) mod preference;

use crate::{ParseTree, Symbol, earley::Tables, parser::Parser};
use base::{Budget, OverBudget};
use graph::{Graph, Split};
use num_bigint::BigUint;
use numbering::Numbering;
use std::{fmt, rc::Rc};

/// Trees that use different rules are different, even if the rules are written alike or are those of
/// EBNF helpers. [`first_difference`](crate::first_difference) says when that is all that differs.
#[derive(Clone, Debug)]
pub struct Forest {
    parser: Parser,
    tables: Rc<Tables>,
    input: Vec<Symbol>,
    graph: Graph,
    root: u32,
    shape: Shape,
}

#[derive(Clone, Debug)]
enum Shape {
    OneTree,
    /// The tree that another parser chose.
    Given(Rc<ParseTree>),
    /// With its nodes, each after its parts.
    Finite(Vec<u32>, Rc<Numbering>),
    Cyclic(Vec<u32>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TreeCount {
    Finite(BigUint),
    Infinite,
}

impl fmt::Display for TreeCount {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            TreeCount::Finite(count) => count.fmt(f),
            TreeCount::Infinite => f.write_str("infinite"),
        }
    }
}

impl Forest {
    pub(crate) fn new(
        parser: Parser,
        tables: Rc<Tables>,
        input: &[Symbol],
        graph: Graph,
        root: u32,
    ) -> Forest {
        let has_choice = |&node: &u32| graph.only_split(node).is_none();
        let shape = match graph.has_choices().then(|| graph.bottom_up(root)) {
            Some((nodes, true)) => Shape::Cyclic(nodes),
            Some((nodes, false)) if nodes.iter().any(has_choice) => {
                let numbering = Rc::new(Numbering::of_finite(&graph, &nodes));
                Shape::Finite(nodes, numbering)
            }
            _ => Shape::OneTree,
        };
        Forest { parser, tables, input: input.to_vec(), graph, root, shape }
    }

    /// The forest of just the tree that a deterministic parser built.
    pub fn of_tree(parser: &Parser, tree: ParseTree) -> Forest {
        let (parser, tables) = (parser.clone(), parser.sentence_tables());
        let shape = Shape::Given(Rc::new(tree));
        Forest { parser, tables, input: Vec::new(), graph: Graph::default(), root: 0, shape }
    }

    pub fn is_ambiguous(&self) -> bool {
        !matches!(self.shape, Shape::OneTree | Shape::Given(_))
    }

    pub fn count(&self, budget: &mut Budget) -> Result<TreeCount, OverBudget> {
        let nodes = match &self.shape {
            Shape::OneTree | Shape::Given(_) => return Ok(TreeCount::Finite(1u8.into())),
            Shape::Cyclic(_) => return Ok(TreeCount::Infinite),
            Shape::Finite(nodes, numbering) => match numbering.exact_count(self.root) {
                Some(count) => return Ok(TreeCount::Finite(count.into())),
                None => nodes,
            },
        };
        // A count is dropped after its last use, or a long input would keep many long numbers.
        let mut uses = vec![0u32; self.graph.node_count()];
        for part in nodes.iter().flat_map(|&node| self.graph.splits(node)).flat_map(Split::parts) {
            uses[part as usize] += 1;
        }
        let mut counts = vec![BigUint::ZERO; self.graph.node_count()];
        let one = BigUint::from(1u8);
        for &node in nodes {
            let mut sum = BigUint::ZERO;
            for split in self.graph.splits(node) {
                let [before, last] = [split.before, split.last]
                    .map(|part| counts.get(part as usize).unwrap_or(&one));
                budget.spend(2 + (before.bits() / 64 + 1) * (last.bits() / 64 + 1) / 8)?;
                sum += before * last;
                for part in split.parts() {
                    uses[part as usize] -= 1;
                    if uses[part as usize] == 0 {
                        counts[part as usize] = BigUint::ZERO;
                    }
                }
            }
            counts[node as usize] = sum;
        }
        Ok(TreeCount::Finite(counts.swap_remove(self.root as usize)))
    }

    /// The tree at `index`, from 0, with the nodes of EBNF helpers. The first groups as arithmetic
    /// does and gives an `else` to the nearest `if`. Of infinitely many, smaller ones come first.
    pub fn tree(&self, index: u32, budget: &mut Budget) -> Result<Option<ParseTree>, OverBudget> {
        let numbering: &Numbering = match &self.shape {
            Shape::OneTree | Shape::Given(_) if index > 0 => return Ok(None),
            Shape::Given(tree) => return Ok(Some(ParseTree::clone(tree))),
            Shape::OneTree => return self.pick(&Numbering::default(), 0, 0, budget).map(Some),
            Shape::Finite(_, numbering) => numbering,
            Shape::Cyclic(nodes) => {
                &Numbering::by_size(&self.graph, nodes, self.root, index, budget)?
            }
        };
        let place = numbering.locate(self.root, index);
        place.map(|(class, index)| self.pick(numbering, class, index, budget)).transpose()
    }
}
