//! Context-free grammars. Nothing here knows of any notation or output.
//!
//! A *rule* is one alternative, `A → α`, which some books call a production. A *sentential form* is
//! a string of symbols that the start symbol derives, and a *sentence* is one of terminals only.

mod grammar;

pub use grammar::{
    Associativity, Grammar, Nonterminal, NonterminalId, Precedence, Rule, RuleId, Symbol, Terminal,
    TerminalId,
};
