//! Parser stacks that share their lower parts, so that a repair tries many ways on from one place.

use crate::GrammarFile;
use crate::tables::{Cell, Tables};
use base::{Budget, OverBudget};
use cfg::{NonterminalId, Symbol, TerminalId, Yields};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A stack, by its top entry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Stack(u32);

pub struct Stacks<'a> {
    file: &'a GrammarFile,
    tables: &'a Tables,
    /// Each state, and what is below it.
    entries: Vec<(u16, Stack)>,
    /// Of the grammar without its `error` rules.
    yields: Yields,
    typable: cfg::Grammar,
}

impl<'a> Stacks<'a> {
    /// `Stack::default()` is the one that a parse starts with.
    pub fn new(file: &'a GrammarFile, tables: &'a Tables) -> Stacks<'a> {
        let typable = file.without_error();
        Stacks { file, tables, entries: vec![(0, Stack(0))], yields: Yields::of(&typable), typable }
    }

    /// Frees the stacks that were made after `kept`.
    pub fn forget_after(&mut self, kept: Stack) {
        self.entries.truncate(kept.0 as usize + 1);
    }

    fn state(&self, stack: Stack) -> u16 {
        self.entries[stack.0 as usize].0
    }

    fn popped(&self, stack: Stack, count: u32) -> Stack {
        (0..count).fold(stack, |stack, _| self.entries[stack.0 as usize].1)
    }

    fn push(&mut self, below: Stack, state: u16) -> Stack {
        self.entries.push((state, below));
        Stack(self.entries.len() as u32 - 1)
    }

    /// The stack once `terminal` is shifted, if it can be.
    pub fn feed(
        &mut self,
        mut stack: Stack,
        terminal: TerminalId,
        budget: &mut Budget,
    ) -> Result<Option<Stack>, OverBudget> {
        loop {
            budget.spend(4)?;
            match self.tables.cell(self.state(stack), terminal) {
                Cell::Error => return Ok(None),
                Cell::Accept => return Ok(Some(stack)),
                Cell::Shift(to) if terminal == self.tables.end => stack = self.push(stack, to),
                Cell::Shift(to) => return Ok(Some(self.push(stack, to))),
                Cell::Reduce(rule) => {
                    let shape = self.tables.shapes[usize::from(rule)];
                    let below = self.popped(stack, shape.length);
                    stack = self.push(below, self.tables.goto(self.state(below), shape.left));
                }
            }
        }
    }

    pub fn accepts(&mut self, stack: Stack, budget: &mut Budget) -> Result<bool, OverBudget> {
        Ok(self.feed(stack, self.tables.end, budget)?.is_some())
    }

    /// The terminals that can come next, in order, each with the stack after it.
    pub fn next(
        &mut self,
        stack: Stack,
        budget: &mut Budget,
    ) -> Result<Vec<(TerminalId, Stack)>, OverBudget> {
        let (mut next, file) = (Vec::new(), self.file);
        for id in
            file.grammar.terminal_ids().filter(|&id| ![file.error, file.end].contains(&Some(id)))
        {
            next.extend(self.feed(stack, id, budget)?.map(|after| (id, after)));
        }
        Ok(next)
    }

    /// The nonterminals that could start with the token that was last shifted.
    pub fn started(&self, stack: Stack) -> impl Iterator<Item = NonterminalId> {
        self.tables.predicted(self.state(self.popped(stack, 1)))
    }

    /// The fewest tokens that finish the open rules, by Dijkstra's search down the stack. Where a
    /// conflict was settled, the parser may refuse them.
    pub fn ending(
        &self,
        stack: Stack,
        budget: &mut Budget,
    ) -> Result<Option<Vec<TerminalId>>, OverBudget> {
        type Place = (Stack, u16);
        let start: Place = (self.popped(stack, 1), self.state(stack));
        let mut ways: FxHashMap<Place, (Place, &[Symbol])> = FxHashMap::default();
        let mut pending = BinaryHeap::from([Reverse((0u32, start, start, &[][..]))]);
        while let Some(Reverse((cost, place, from, rest))) = pending.pop() {
            if ways.contains_key(&place) {
                continue;
            }
            ways.insert(place, (from, rest));
            for &(rule, dot) in &self.tables.rows[usize::from(place.1)].kernel {
                budget.spend(8)?;
                let Some(rule) = rule else {
                    let mut parts = Vec::new();
                    let mut at = place;
                    while at != start {
                        parts.push(ways[&at].1);
                        at = ways[&at].0;
                    }
                    let mut symbols = Vec::from_iter(parts.into_iter().rev().flatten().copied());
                    symbols.extend((dot == 0).then_some(Symbol::Nonterminal(self.typable.start())));
                    return self.spelt(&symbols, budget);
                };
                let rule = &self.typable[rule];
                let rest = &rule.right[dot as usize..];
                let Some(length) = self.yields.length(rest) else { continue };
                let below = self.popped(place.0, dot - 1);
                let next = (below, self.tables.goto(self.state(below), rule.left));
                pending.push(Reverse((cost.saturating_add(length), next, place, rest)));
            }
        }
        Ok(None)
    }

    fn spelt(
        &self,
        symbols: &[Symbol],
        budget: &mut Budget,
    ) -> Result<Option<Vec<TerminalId>>, OverBudget> {
        let mut string = self.yields.string(&self.typable, symbols, budget)?;
        string.iter_mut().for_each(|it| it.retain(|&id| Some(id) != self.file.end));
        Ok(string)
    }
}
