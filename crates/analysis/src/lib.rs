//! What a parsing course asks about a context-free grammar: its sets, its LL and LR tables, why
//! they have conflicts, how their parsers run, and how to rewrite it.
//!
//! [`Analysis`] is the way in, and computes each part when it is first asked for. Results are data,
//! and [`wording`] puts them into sentences. Rules are numbered from 1, and the augmenting rule is 0.
//! A *conflict* is a cell that holds more than one action.

mod analysis;
mod augmenting;
mod bits;
mod explain;
mod graph;
mod ll;
mod lookahead;
mod lr;
mod names;
mod recursion;
mod sets;
mod too_large;
mod trace;
mod transform;
mod tree;
mod verdict;
pub mod wording;

pub use analysis::{Analysis, Conventions};
pub use augmenting::typed_augmenting_rule;
pub use explain::{Cause, Conflict, Continuation, Explainer, Explanation, Remedy};
pub use ll::LlTable;
pub use lookahead::Lookahead;
pub use lr::{Action, Driver, Halt, Item, ItemLine, LrMethod, LrTable, Settled, State, Winner};
pub use recursion::Corner;
pub use sets::{Fact, Reason, Rounds, SetKind, SetStep, Sets};
pub use too_large::TooLarge;
pub use trace::{Cell, Move, Outcome, StackEntry, Trace, TraceStep};
pub use transform::{Transformation, Transformed, substitute};
pub use tree::{Label, Node};
pub use verdict::{Method, Standing};
