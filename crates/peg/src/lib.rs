//! Runs a pest grammar that is given at run time, with pest's results, and repairs what it rejects.

pub mod grammar;
