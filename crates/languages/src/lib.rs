//! One interface for every kind of language, so that no view asks which it has.

mod ast;

pub use ast::{Ast, AstNode, Attribute, Description, Field, Syntax, Variables};

use base::Diagnostic;
use base::syntax::{Parse, Scan, Vocabulary};

/// An `Err` from `scan` or `parse` is a refusal: the job is past a limit.
pub trait Language {
    fn vocabulary(&self) -> &Vocabulary;

    /// The rule that parsing starts from.
    fn start_rule(&self) -> &str;

    /// The rules that parsing could start from.
    fn start_rules(&self) -> Vec<&str>;

    /// Warnings about the grammar, placed in its text.
    fn warnings(&self) -> &[Diagnostic];

    /// The tokens alone, with the errors that need no parser.
    fn scan(&self, source: &str) -> Result<Scan, Diagnostic>;

    fn parse(&self, source: &str) -> Result<Parse, Diagnostic>;

    fn ast(&self, source: &str, parse: &Parse, variables: &Variables) -> Ast;
}
