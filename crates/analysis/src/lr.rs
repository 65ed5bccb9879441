//! LR(0), SLR(1), LALR(1) and canonical LR(1), for the grammar augmented with `S' → S`.
//!
//! The first three share their states, and differ in the lookaheads on which they reduce.

mod automaton;
mod closure;
mod driver;
mod item_sets;
mod items;
mod lalr;
mod precedence;
mod table;

pub(crate) use automaton::Automaton;
pub use driver::{Driver, Halt};
pub use item_sets::ItemLine;
pub use items::Item;
pub(crate) use items::Items;
pub use precedence::{Settled, Winner};
pub use table::{Action, LrTable};

/// States are numbered breadth first, and each one's successors in the order of its items. That
/// gives the Dragon book's numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct State(pub u32);

impl State {
    pub const START: State = State(0);

    const fn index(self) -> usize {
        self.0 as usize
    }
}

/// From the weakest to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LrMethod {
    Lr0,
    Slr1,
    Lalr1,
    Lr1,
}

impl LrMethod {
    pub const ALL: [LrMethod; 4] = [LrMethod::Lr0, LrMethod::Slr1, LrMethod::Lalr1, LrMethod::Lr1];

    pub const fn name(self) -> &'static str {
        match self {
            LrMethod::Lr0 => "LR(0)",
            LrMethod::Slr1 => "SLR(1)",
            LrMethod::Lalr1 => "LALR(1)",
            LrMethod::Lr1 => "LR(1)",
        }
    }
}
