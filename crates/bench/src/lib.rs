//! What `tests/peers/` calls. It is built with the site's settings, and is no part of the site.

mod lr;
mod parsing;
mod scan;

use automata::{Log, Minimisation, Subsets, thompson};
use base::{Budget, limits};
use cfg::{Grammar, Parser, Symbol, TerminalId, TreeCount};
use notation::{Answers, Definition, Notation, Outcome};
use render::graph::{self, Edge, Graph, Node};
use wasm_bindgen::prelude::wasm_bindgen;

/// The number of states of an expression's minimal DFA, or nothing if the expression is refused.
#[wasm_bindgen]
pub fn minimal_states(text: &str) -> Option<usize> {
    let reading = notation::read(text, Some(Notation::Expression), &Answers::default());
    let Outcome::Read(Definition::Expressions(expressions)) = reading.outcome else { return None };
    let nfa = thompson(&expressions.regex, expressions.root(), &mut Log::off()).ok()?;
    let subsets = Subsets::of(&nfa, &mut Log::off()).ok()?;
    Some(Minimisation::of(&subsets.dfa).ok()?.minimal.dfa.state_count())
}

/// The number of states placed and edges routed. Each edge has two of `ends` and a word of `labels`.
#[wasm_bindgen]
pub fn lay_out(states: usize, ends: &[usize], labels: &str) -> usize {
    let node = |it: usize| Node { name: it.to_string(), is_start: it == 0, ..Node::default() };
    let edge =
        |(ends, label): (&[usize], &str)| Edge { from: ends[0], to: ends[1], label: label.into() };
    let edges = ends.chunks(2).zip(labels.split(' ')).map(edge).collect();
    let layout = graph::lay_out(&Graph { nodes: (0..states).map(node).collect(), edges });
    layout.nodes.len() + layout.edges.iter().filter(|route| !route.curves.is_empty()).count()
}

#[wasm_bindgen]
pub struct AllParses {
    parser: Parser,
    /// Of the latest parse: how many trees it has, and how many nodes the first.
    sizes: Option<(TreeCount, usize)>,
}

#[wasm_bindgen]
impl AllParses {
    pub fn prepare(rules: &str) -> Option<AllParses> {
        let parser = Parser::new(&grammar_of(rules), &mut Budget::new(limits::PREPARATION_WORK));
        Some(AllParses { parser: parser.ok()?, sizes: None })
    }

    /// A terminal's number, which is what a scanner gives the parser.
    pub fn terminal(&self, name: &str) -> Option<usize> {
        self.parser.grammar().terminals().iter().position(|terminal| terminal.name == name)
    }

    /// Builds the forest, counts its trees and builds the first.
    pub fn parse(&mut self, tokens: &[u32]) {
        self.sizes = self.sizes_of(tokens);
    }

    pub fn trees_and_nodes(&self) -> Option<String> {
        self.sizes.as_ref().map(|(trees, nodes)| format!("{trees} {nodes}"))
    }

    fn sizes_of(&self, tokens: &[u32]) -> Option<(TreeCount, usize)> {
        let budget = &mut Budget::new(limits::FOREST_WORK);
        let input: Vec<Symbol> =
            tokens.iter().map(|&id| Symbol::Terminal(TerminalId(id))).collect();
        let forest = self.parser.parse(&input, budget).ok()?.ok()?;
        let nodes = forest.tree(0, budget).ok()??.node_count();
        Some((forest.count(budget).ok()?, nodes))
    }
}

/// Each line is a rule: its left side and then its right, with spaces between the symbols.
fn grammar_of(rules: &str) -> Grammar {
    let split = |line| {
        let mut words = str::split_whitespace(line);
        Some((words.next()?, words.collect()))
    };
    Grammar::of_names(&rules.lines().filter_map(split).collect::<Vec<_>>())
}
