use crate::lr::{Automaton, Items};
use crate::names::{primed, symbol_names};
use crate::{LlTable, LrMethod, LrTable, Sets, State, TooLarge};
use cfg::Grammar;
use std::cell::OnceCell;
use std::rc::Rc;

/// The points on which courses differ.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conventions {
    pub end_marker: String,
    /// The augmenting rule is `S' → S $`, which takes one more state, as in Bison.
    pub shifts_end: bool,
}

impl Default for Conventions {
    fn default() -> Conventions {
        Conventions { end_marker: "$".to_owned(), shifts_end: false }
    }
}

type Lazy<T> = OnceCell<Result<T, TooLarge>>;

fn forced<T>(cell: &Lazy<T>, make: impl FnOnce() -> Result<T, TooLarge>) -> Result<&T, TooLarge> {
    cell.get_or_init(make).as_ref().map_err(|&why| why)
}

/// A grammar, with whatever has been computed about it so far.
#[derive(Debug)]
pub struct Analysis {
    grammar: Grammar,
    conventions: Conventions,
    pub(crate) augmented_start: String,
    sets: Lazy<Sets>,
    ll: Lazy<LlTable>,
    items: Lazy<Rc<Items>>,
    lr0_states: Lazy<Rc<Automaton>>,
    lr: [Lazy<LrTable>; 4],
}

impl Analysis {
    /// If the end marker is blank or a symbol of the grammar, another is taken.
    pub fn new(grammar: Grammar, conventions: Conventions) -> Analysis {
        let mut taken = symbol_names(&grammar);
        let mut markers = [conventions.end_marker.trim(), "$", "#", "EOF"].into_iter();
        let free = markers.find(|marker| !marker.is_empty() && !taken.contains(*marker));
        let end_marker = free.map_or_else(|| primed("$", &mut taken), str::to_owned);
        taken.insert(end_marker.clone());
        Analysis {
            augmented_start: primed(&grammar[grammar.start()].name, &mut taken),
            grammar,
            conventions: Conventions { end_marker, ..conventions },
            sets: Lazy::new(),
            ll: Lazy::new(),
            items: Lazy::new(),
            lr0_states: Lazy::new(),
            lr: Default::default(),
        }
    }

    pub fn grammar(&self) -> &Grammar {
        &self.grammar
    }

    pub fn conventions(&self) -> &Conventions {
        &self.conventions
    }

    pub fn sets(&self) -> Result<&Sets, TooLarge> {
        forced(&self.sets, || Sets::of(&self.grammar))
    }

    pub fn ll(&self) -> Result<&LlTable, TooLarge> {
        forced(&self.ll, || LlTable::of(&self.grammar, self.sets()?))
    }

    /// Numbers the states that LR(0), SLR(1) and LALR(1) share by `rank`. The start must come first.
    pub fn renumber<Rank: Ord>(&mut self, rank: impl Fn(State) -> Rank) {
        if let Some(Ok(states)) = self.lr0_states.get_mut() {
            let mut order = Vec::from_iter(states.states());
            order.sort_by_key(|&state| rank(state));
            *states = Rc::new(states.in_order(&order));
            self.lr = Default::default();
        }
    }

    pub fn lr(&self, method: LrMethod) -> Result<&LrTable, TooLarge> {
        forced(&self.lr[method as usize], || {
            let (grammar, sets) = (&self.grammar, self.sets()?);
            let shifts_end = self.conventions.shifts_end;
            let items = forced(&self.items, || Items::of(grammar, sets, shifts_end).map(Rc::new))?;
            if method == LrMethod::Lr1 {
                return LrTable::canonical(grammar, Rc::clone(items));
            }
            let states =
                forced(&self.lr0_states, || Automaton::lr0(Rc::clone(items)).map(Rc::new))?;
            LrTable::on_lr0_states(grammar, sets, method, Rc::clone(states))
        })
    }
}
