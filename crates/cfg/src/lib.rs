//! Context-free grammars. Nothing here knows of any notation or output.
//!
//! A *rule* is one alternative, `A → α`, which some books call a production. A *sentential form* is
//! a string of symbols that the start symbol derives, and a *sentence* is one of terminals only.

mod earley;
mod facts;
mod forest;
mod grammar;
mod parser;
mod plain;
mod precedence;
mod tree;

pub use earley::{Expected, Recognizer};
pub use facts::{Yields, unproductive, unreachable};
pub use forest::{Forest, TreeCount};
pub use grammar::{
    Associativity, Grammar, Nonterminal, NonterminalId, Precedence, Rule, RuleId, Symbol, Terminal,
    TerminalId,
};
pub use parser::{Parser, Rejection};
pub use tree::{Cause, Difference, Node, ParseTree, first_difference, without_helpers};
