//! The geometry of trees and graphs, tables, and generated code. It knows nothing of grammars or of the page.

pub mod code;
pub mod graph;
pub mod table;
pub mod tidy;
