use super::prefixes::{Prefixes, State};
use super::sweep::{Progress, Reach, Space, Sweep};
use crate::{Grammar, Nonterminal, NonterminalId, Parser, Rule, Symbol, Terminal, TerminalId};
use base::{Budget, OverBudget};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    First,
    Second,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counterexample {
    /// The terminals' names.
    pub sentence: Vec<String>,
    pub only_in: Side,
}

/// Looks for a shortest sentence of just one of two grammars, whose terminals are matched by name.
/// Of several it gives the first, by the first grammar's order of terminals and then the second's.
pub struct Comparison(Sweep<Pair>);

impl Comparison {
    /// Among the sentences of at most `longest` terminals.
    pub fn new(first: &Parser, second: &Parser, longest: u32) -> Comparison {
        let mut names = IndexSet::default();
        let labels = [first, second].map(|parser| {
            let terminals = parser.grammar().terminals().iter();
            terminals.map(|terminal| names.insert_full(terminal.name.clone()).0 as u32).collect()
        });
        let sides = [first, second].map(|parser| Prefixes::new(parser.sentence_tables()));
        Comparison(Sweep::new(Pair { sides, names, labels }, longest))
    }

    pub fn advance(&mut self, budget: &mut Budget) -> Progress<Counterexample> {
        self.0.advance(budget)
    }
}

/// A right-linear grammar of an automaton's language, to compare another with. State 0 is the start,
/// and `next` takes a state and a place in `alphabet`.
pub fn grammar_of_automaton(
    alphabet: &[&str],
    is_final: &[bool],
    next: impl Fn(usize, usize) -> Option<usize>,
) -> Grammar {
    let mut rules = Vec::new();
    for (state, &is_final) in is_final.iter().enumerate() {
        let left = NonterminalId(state as u32);
        rules.extend(is_final.then(|| Rule::new(left, Vec::new())));
        rules.extend((0..alphabet.len()).filter_map(|symbol| {
            let target = Symbol::Nonterminal(NonterminalId(next(state, symbol)? as u32));
            Some(Rule::new(left, vec![Symbol::Terminal(TerminalId(symbol as u32)), target]))
        }));
    }
    let terminal = |&name: &&str| Terminal { name: name.to_owned(), precedence: None };
    let nonterminal = |state| Nonterminal { name: format!("S{state}"), ..Nonterminal::default() };
    let nonterminals = (0..is_final.len().max(1)).map(nonterminal).collect();
    Grammar::new(alphabet.iter().map(terminal).collect(), nonterminals, rules, NonterminalId(0))
}

struct Pair {
    sides: [Prefixes; 2],
    names: IndexSet<String, FxBuildHasher>,
    /// By side and terminal: the place of its name.
    labels: [Vec<u32>; 2],
}

/// A side has no state once the prefix starts none of its sentences.
type States = [Option<State>; 2];

impl Pair {
    fn accepts(&self, states: States, side: usize) -> bool {
        states[side].is_some_and(|state| self.sides[side].accepts(state))
    }
}

impl Space for Pair {
    type State = States;
    type Find = Counterexample;

    fn start(&mut self) -> Result<States, OverBudget> {
        Ok([Some(self.sides[0].start()?), Some(self.sides[1].start()?)])
    }

    fn moves(
        &mut self,
        states: States,
        reach: &mut Reach,
    ) -> Result<Vec<(u32, States)>, OverBudget> {
        let mut edges = Vec::new();
        for (side, state) in states.into_iter().enumerate() {
            let Some(state) = state else { continue };
            for (index, edge) in self.sides[side].edges(state)?.iter().enumerate() {
                edges.push((
                    self.labels[side][edge.terminal.0 as usize],
                    edge.distance,
                    side,
                    state,
                    index,
                ));
            }
        }
        edges.sort_unstable_by_key(|&(label, distance, ..)| (label, distance));
        let mut moves = Vec::new();
        for alike in edges.chunk_by(|one, other| one.0 == other.0) {
            let (label, distance, ..) = alike[0];
            if reach.includes(distance.saturating_add(1)) {
                let mut next = [None; 2];
                for &(_, _, side, state, index) in alike {
                    next[side] = Some(self.sides[side].follow(state, index)?.without_history());
                }
                moves.push((label, next));
            }
        }
        Ok(moves)
    }

    fn distance_to_find(&self, states: States) -> Option<u32> {
        (self.accepts(states, 0) != self.accepts(states, 1)).then_some(0)
    }

    fn find(&mut self, prefix: &[u32], states: States) -> Result<Counterexample, OverBudget> {
        Ok(Counterexample {
            sentence: prefix.iter().map(|&label| self.names[label as usize].clone()).collect(),
            only_in: if self.accepts(states, 0) { Side::First } else { Side::Second },
        })
    }

    fn take_work(&mut self, items: usize) -> Result<u64, OverBudget> {
        self.sides.iter_mut().map(|side| side.take_work(items)).sum()
    }
}
