//! Gives bad input to every reader, and uses whatever is read. A fault is a panic.
//!
//! `cargo xtask fuzz` runs [`READERS`] under libFuzzer, and the tests run them on what it has found.

mod controls;
mod page;
mod readers;
mod seeds;

pub use page::{Page, TEXTS, put, text_of};
pub use readers::{READERS, Reader, notation_of};
