//! Context-free grammars. Nothing here knows of any notation or output.
//!
//! A *rule* is one alternative, `A → α`, which some books call a production. A *sentential form* is
//! a string of symbols that the start symbol derives, and a *sentence* is one of terminals only.

mod by_hand;
mod derivation;
mod earley;
mod facts;
mod forest;
mod grammar;
mod parser;
mod plain;
mod precedence;
mod search;
mod tree;

pub use by_hand::HandDerivation;
pub use derivation::{Derivation, Order, Step};
pub use earley::{Expected, Recognizer};
pub use facts::{Yields, is_recursive, unproductive, unreachable};
pub use forest::{Forest, TreeCount};
pub use grammar::{
    Associativity, Grammar, Nonterminal, NonterminalId, Precedence, Rule, RuleId, Symbol, Terminal,
    TerminalId,
};
pub use parser::{Parser, Rejection};
pub use search::{
    AmbiguitySearch, Comparison, Counterexample, Progress, Sentences, Side, grammar_of_automaton,
    shortest_sentences,
};
pub use tree::{Cause, Difference, Node, ParseTree, first_difference, without_helpers};
