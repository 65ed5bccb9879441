//! Answers straight from the definitions, by trying every way to divide the input.

use cfg::{Grammar, Symbol, TreeCount};
use std::collections::{HashMap, HashSet};

/// A symbol over `start..end`.
type Part = (Symbol, usize, usize);

pub struct Oracle<'a> {
    grammar: &'a Grammar,
    input: &'a [Symbol],
    derived: HashSet<Part>,
}

impl<'a> Oracle<'a> {
    pub fn new(grammar: &'a Grammar, input: &'a [Symbol]) -> Oracle<'a> {
        let leaves = input.iter().enumerate().map(|(at, &symbol)| (symbol, at, at + 1));
        let mut oracle = Oracle { grammar, input, derived: leaves.collect() };
        for length in 0..=input.len() {
            for start in 0..=input.len() - length {
                for _ in grammar.nonterminals() {
                    for rule in grammar.rules() {
                        if oracle.derives(&rule.right, start, start + length) {
                            oracle.derived.insert((
                                Symbol::Nonterminal(rule.left),
                                start,
                                start + length,
                            ));
                        }
                    }
                }
            }
        }
        oracle
    }

    pub fn derives(&self, symbols: &[Symbol], start: usize, end: usize) -> bool {
        !self.divisions(symbols, start, end).is_empty()
    }

    fn divisions(&self, symbols: &[Symbol], start: usize, end: usize) -> Vec<Vec<Part>> {
        let Some((&first, rest)) = symbols.split_first() else {
            return if start == end { vec![Vec::new()] } else { Vec::new() };
        };
        let heads =
            (start..=end).map(|cut| (first, start, cut)).filter(|it| self.derived.contains(it));
        let with = |head: Part| {
            self.divisions(rest, head.2, end)
                .into_iter()
                .map(move |tail| [vec![head], tail].concat())
        };
        heads.flat_map(with).collect()
    }

    pub fn count(&self) -> TreeCount {
        let whole = (Symbol::Nonterminal(self.grammar.start()), 0, self.input.len());
        let count = self.count_of(whole, &mut HashMap::new());
        count.map_or(TreeCount::Infinite, |count| TreeCount::Finite(count.into()))
    }

    /// None is infinity, which is the count of a part that is met inside itself.
    fn count_of(&self, part: Part, known: &mut HashMap<Part, Option<u128>>) -> Option<u128> {
        if let Some(&count) = known.get(&part) {
            return count;
        }
        known.insert(part, None);
        let (symbol, start, end) = part;
        let mut sum = u128::from(self.input[start..end] == [symbol]);
        for rule in self.grammar.rules().iter().filter(|it| Symbol::Nonterminal(it.left) == symbol)
        {
            for parts in self.divisions(&rule.right, start, end) {
                sum += parts
                    .iter()
                    .map(|&part| self.count_of(part, known))
                    .product::<Option<u128>>()?;
            }
        }
        known.insert(part, Some(sum));
        Some(sum)
    }

    /// The length of the shortest sentence that starts with the input.
    pub fn shortest_extension(&self) -> Option<usize> {
        // By symbol and position: its shortest string that starts with the input from there on.
        let end = self.input.len();
        let mut known: HashMap<(Symbol, usize), usize> = HashMap::new();
        for terminal in self.grammar.terminal_ids().map(Symbol::Terminal) {
            known.insert((terminal, end), 1);
        }
        known.extend(self.input.last().map(|&last| ((last, end - 1), 1)));
        loop {
            let before = known.clone();
            for (rule, start) in
                self.grammar.rules().iter().flat_map(|it| (0..=end).map(move |at| (it, at)))
            {
                if let Some(length) = self.extension(&rule.right, start, &before) {
                    let best =
                        known.entry((Symbol::Nonterminal(rule.left), start)).or_insert(length);
                    *best = length.min(*best);
                }
            }
            if known == before {
                return known.get(&(Symbol::Nonterminal(self.grammar.start()), 0)).copied();
            }
        }
    }

    fn extension(
        &self,
        symbols: &[Symbol],
        start: usize,
        known: &HashMap<(Symbol, usize), usize>,
    ) -> Option<usize> {
        let end = self.input.len();
        let Some((&first, rest)) = symbols.split_first() else {
            return (start == end).then_some(0);
        };
        let inside = (start..end).filter(|&cut| self.derived.contains(&(first, start, cut)));
        let heads = inside
            .map(|cut| (cut - start, cut))
            .chain(known.get(&(first, start)).map(|&it| (it, end)));
        heads.filter_map(|(length, cut)| Some(length + self.extension(rest, cut, known)?)).min()
    }
}
