//! Character classes and finite automata. This crate knows no notation and no output format.

mod charset;

pub use charset::CharSet;
