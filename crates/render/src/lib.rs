//! The geometry of trees and graphs, tables, and generated code. It knows nothing of notations or of the page.

pub mod code;
pub mod graph;
pub mod parse_tables;
pub mod table;
pub mod tidy;
