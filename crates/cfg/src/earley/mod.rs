//! Earley's algorithm, building a shared forest as it goes (Scott, 2008).
//!
//! Three things keep it linear on deterministic grammars, and quick. A set is only closed once the
//! next token is known, and keeps just the items that can use it. Predicted items are not stored:
//! a set has the nonterminals that it predicts. And a chain of right recursion is completed in one
//! step (Leo, 1991), then written out only if it turns out to be part of a parse.

mod chains;
mod chart;
mod completion;
mod lookahead;
mod predictions;
mod recognizer;
mod tables;

pub use recognizer::{Expected, Recognizer};
pub(crate) use tables::Tables;
