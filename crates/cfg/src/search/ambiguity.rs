//! The search for a shortest sentence with two trees.
//!
//! Most of a language's states differ only in how deep in brackets they are, and those need no
//! visit. If what is inside a pair of brackets has two trees, it has them in the shortest
//! surroundings too. If it has one, the shortest string will do in its place. So each inside is
//! explored in its shortest surroundings, and anywhere else it is just given its shortest string.

use super::brackets::Brackets;
use super::corners::Corners;
use super::prefixes::{Item, Prefixes, State};
use super::sentences::Completions;
use super::sweep::{Progress, Reach, Space, Sweep};
use crate::earley::Tables;
use crate::{Parser, Symbol, TerminalId};
use base::{Budget, OverBudget, limits};
use fixedbitset::FixedBitSet;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use std::rc::Rc;

/// Looks for a shortest sentence with two trees, in as many slices as one likes.
pub struct AmbiguitySearch(Sweep<Walk>);

impl AmbiguitySearch {
    /// Among the sentences of at most `longest` terminals.
    pub fn new(parser: &Parser, longest: u32) -> AmbiguitySearch {
        let tables = parser.sentence_tables();
        let walk = Walk {
            prefixes: Prefixes::new(tables.clone()),
            brackets: Brackets::of(&tables.plain.grammar),
            insides: IndexMap::default(),
            tables,
        };
        AmbiguitySearch(Sweep::new(walk, longest))
    }

    pub fn advance(&mut self, budget: &mut Budget) -> Progress<Vec<TerminalId>> {
        self.0.advance(budget)
    }
}

struct Walk {
    tables: Rc<Tables>,
    prefixes: Prefixes,
    brackets: Brackets,
    insides: IndexMap<Vec<Symbol>, Inside, FxBuildHasher>,
}

struct Inside {
    first: FixedBitSet,
    shortest: Option<Vec<TerminalId>>,
    /// The length of the shortest sentence with it in this round, and the state where it starts.
    home: Option<(u32, State)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Place {
    state: State,
    /// The inside whose shortest string is being read, and how much of that is read.
    script: Option<(u32, u32)>,
}

impl Walk {
    /// The ways to go on from `state`, where `items` have just read an opening bracket.
    fn enter(
        &mut self,
        state: State,
        items: &[Item],
        reach: &mut Reach,
    ) -> Result<Vec<Place>, OverBudget> {
        let mut insides = Vec::new();
        for &item in items {
            insides.push((self.inside(item)?, self.prefixes.distance(item).saturating_add(1)));
        }
        insides.sort_unstable();
        insides.dedup_by_key(|&mut (inside, _)| inside);
        let mut is_explored = false;
        let mut firsts = FixedBitSet::new();
        for &(inside, distance) in &insides {
            let Inside { first, home, .. } = &mut self.insides[inside];
            let length = reach.length(distance);
            if home.is_none_or(|(shortest, _)| length < shortest) {
                *home = Some((length, state));
            }
            // Insides that start alike may share a string, and it need not be a shortest one.
            is_explored |=
                home.is_some_and(|(_, home)| home == state) || !firsts.is_disjoint(first);
            firsts.union_with(first);
        }
        if is_explored {
            return Ok(vec![Place { state, script: None }]);
        }
        insides.retain(|&(_, distance)| reach.includes(distance));
        Ok(insides
            .iter()
            .map(|&(inside, _)| Place { state, script: Some((inside as u32, 0)) })
            .collect())
    }

    fn inside(&mut self, item: Item) -> Result<usize, OverBudget> {
        let (plain, slot) = (&self.tables.plain, self.tables.slot(item.rest));
        let symbols = self.brackets.inside(&plain.grammar[slot.rule].right[slot.dot as usize..]);
        self.prefixes.work += symbols.len() as u64;
        if let Some(known) = self.insides.get_index_of(symbols) {
            return Ok(known);
        }
        let mut first = FixedBitSet::with_capacity(plain.grammar.terminals().len());
        for &symbol in plain.yields.leading(symbols) {
            let corners = Corners::of(plain, symbol);
            self.prefixes.work += corners.work;
            first.extend(
                corners.lengths.keys().filter_map(|corner| Some(corner.terminal()?.0 as usize)),
            );
        }
        self.prefixes.hold(symbols.len() + first.len() / 64)?;
        Ok(self
            .insides
            .insert_full(symbols.to_vec(), Inside { first, shortest: None, home: None })
            .0)
    }

    /// The next terminal of a script, and what is left of the script then.
    fn read(
        &mut self,
        (inside, read): (u32, u32),
    ) -> Result<(TerminalId, Option<(u32, u32)>), OverBudget> {
        let plain = &self.tables.plain;
        let (symbols, known) = self.insides.get_index_mut(inside as usize).ok_or(OverBudget)?;
        if known.shortest.is_none() {
            let budget = &mut Budget::new(limits::SEARCH_ITEMS);
            known.shortest = plain.yields.string(&plain.grammar, symbols, budget)?;
        }
        let shortest = known.shortest.as_deref().unwrap_or_default();
        let is_last = read as usize + 1 == shortest.len();
        Ok((shortest[read as usize], (!is_last).then_some((inside, read + 1))))
    }
}

impl Space for Walk {
    type State = Place;
    type Find = Vec<TerminalId>;

    fn start(&mut self) -> Result<Place, OverBudget> {
        self.insides.values_mut().for_each(|inside| inside.home = None);
        Ok(Place { state: self.prefixes.start()?, script: None })
    }

    fn moves(&mut self, from: Place, reach: &mut Reach) -> Result<Vec<(u32, Place)>, OverBudget> {
        let scripted = from.script.map(|script| self.read(script)).transpose()?;
        let mut moves = Vec::new();
        for (index, edge) in self.prefixes.edges(from.state)?.iter().enumerate() {
            if scripted.is_some_and(|(next, _)| next != edge.terminal)
                || !reach.includes(edge.distance.saturating_add(1))
            {
                continue;
            }
            let state = self.prefixes.follow(from.state, index)?;
            if scripted.is_none() && self.brackets.opens(Symbol::Terminal(edge.terminal)) {
                let items = self.prefixes.readers(from.state, edge.terminal)?;
                let places = self.enter(state, &items, reach)?;
                moves.extend(places.into_iter().map(|place| (edge.terminal.0, place)));
            } else {
                moves.push((
                    edge.terminal.0,
                    Place { state, script: scripted.and_then(|(_, rest)| rest) },
                ));
            }
        }
        Ok(moves)
    }

    fn distance_to_find(&self, place: Place) -> Option<u32> {
        place.state.twofold.map(|item| self.prefixes.distance(item))
    }

    fn find(&mut self, prefix: &[u32], place: Place) -> Result<Vec<TerminalId>, OverBudget> {
        let mut sentence: Vec<TerminalId> = prefix.iter().copied().map(TerminalId).collect();
        if let Some(item) = place.state.twofold {
            let mut completions = Completions::new(self.prefixes.state_of(item)?);
            let rest = completions.next(&mut self.prefixes, &mut Budget::new(u64::MAX))?;
            sentence.extend(rest.unwrap_or_default());
        }
        Ok(sentence)
    }

    fn take_work(&mut self, items: usize) -> Result<u64, OverBudget> {
        self.prefixes.take_work(items)
    }
}
