//! Character classes and finite automata. This crate knows no notation and no output format.

mod alphabet;
mod charset;
mod class_names;
mod dfa;
mod minimise;
mod named;
mod nfa;
mod regex;
mod run;

pub use alphabet::Alphabet;
pub use charset::CharSet;
pub use class_names::{ClassNames, Column};
pub use dfa::{Dfa, Pattern, Row, State};
pub use named::NamedDfa;
pub use nfa::{Edge, Label, Nfa, NfaState};
pub use regex::{Definition, DefinitionId, Expr, ExprId, Regex};
pub use run::Step;
