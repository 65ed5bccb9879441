//! Where a pest language gets its transition tables. A token of `None` means the whole scanner.

use automata::NamedDfa;
use base::Diagnostic;
use base::syntax::SymbolId;
use peg::Parser;

type Table = Result<NamedDfa, Diagnostic>;
type Recognised = Result<Option<SymbolId>, Diagnostic>;

pub trait Tables {
    fn table(&self, parser: &Parser, token: Option<SymbolId>) -> Table;

    fn recognise(&self, parser: &Parser, token: Option<SymbolId>, text: &str) -> Recognised;
}

/// From the grammar, when asked.
pub struct Derived;

impl Tables for Derived {
    fn table(&self, parser: &Parser, token: Option<SymbolId>) -> Table {
        token.map_or_else(|| parser.scanner_table(), |token| parser.token_table(token))
    }

    fn recognise(&self, parser: &Parser, token: Option<SymbolId>, text: &str) -> Recognised {
        parser.recognise(token, text)
    }
}

/// At build time.
pub struct Prepared {
    pub tokens: Vec<Table>,
    pub scanner: Table,
}

impl Tables for Prepared {
    fn table(&self, _: &Parser, token: Option<SymbolId>) -> Table {
        token.map_or(&self.scanner, |token| &self.tokens[usize::from(token.0)]).clone()
    }

    fn recognise(&self, parser: &Parser, token: Option<SymbolId>, text: &str) -> Recognised {
        let table = self.table(parser, token)?;
        Ok(table.dfa.recognise(text).and_then(|kind| parser.vocabulary().find(table.token(kind))))
    }
}
