//! Searches through a grammar's language. They walk the states that a parser can be in after a
//! prefix, and not the prefixes themselves: `x +`, `1 -` and `( y ) * z +` all have one future.

mod ambiguity;
mod brackets;
mod comparison;
mod corners;
mod prefixes;
mod sentences;
mod sweep;

pub use ambiguity::AmbiguitySearch;
pub use comparison::{Comparison, Counterexample, Side, grammar_of_automaton};
pub use sentences::{Sentences, shortest_sentences};
pub use sweep::Progress;
