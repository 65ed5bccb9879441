//! The geometry of trees and graphs. It knows nothing of grammars or of the page.

pub mod graph;
pub mod table;
pub mod tidy;
