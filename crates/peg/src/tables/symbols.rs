//! Tables for the symbols of a parser's vocabulary.

use super::{Subject, of_scanner, of_token};
use crate::Parser;
use crate::grammar::{Expr, ExprKind, Modifier, Rule, RuleId};
use automata::NamedDfa;
use base::syntax::{Mark, SymbolId};
use base::words::quoted;
use base::{BOM, Diagnostic, NodeId, Span};

impl Parser {
    /// The minimal DFA of the strings that a token or a rule matches whole, or why it has none.
    pub fn token_table(&self, symbol: SymbolId) -> Result<NamedDfa, Diagnostic> {
        let name = &self.vocabulary()[symbol].name;
        of_token(self.grammar(), Subject { name, pattern: &self.pattern(symbol)? })
    }

    /// The minimal DFA for longest match among all the tokens.
    pub fn scanner_table(&self) -> Result<NamedDfa, Diagnostic> {
        let tokens = self.token_kinds().iter();
        let tokens: Vec<Subject> = tokens
            .map(|kind| Subject {
                name: &self.vocabulary()[kind.symbol].name,
                pattern: &kind.pattern,
            })
            .collect();
        of_scanner(self.grammar(), &tokens)
    }

    /// What [`Parser::token_table`] says of `text`, found by running the rule, so it needs no table.
    pub fn matches_whole(&self, symbol: SymbolId, text: &str) -> Result<bool, Diagnostic> {
        let (mut grammar, body) = (self.grammar().clone(), self.pattern(symbol)?);
        let (start, span) = (RuleId(grammar.rules.len() as u32), body.span);
        let name = self.vocabulary()[symbol].name.clone() + " alone";
        grammar.rules.push(Rule { name, name_span: span, span, modifier: Modifier::Normal, body });
        // The parser skips one BOM, and one in `text` is a character like any other.
        let unplaced = |refusal| Diagnostic { span: Span::at(0), ..refusal };
        let parse = Parser::new(grammar, start).parse(&format!("{BOM}{text}")).map_err(unplaced)?;
        let is_read = |node| parse.tree[node].mark != Mark::Unread;
        Ok(parse.is_accepted() && parse.tree.subtree(NodeId::ROOT).all(is_read))
    }

    fn pattern(&self, id: SymbolId) -> Result<Expr, Diagnostic> {
        let (grammar, vocabulary) = (self.grammar(), self.vocabulary());
        let symbol = &vocabulary[id];
        let call = || {
            let rule =
                grammar.ids().find(|&rule| Some(grammar[rule].name_span) == symbol.definition)?;
            Some(Expr { kind: ExprKind::Call(rule), span: grammar[rule].name_span })
        };
        let terminal = || {
            let mut uses = vocabulary.sites.iter().filter(|site| site.symbol == id);
            let place = uses.find_map(|site| site.span)?;
            let written = grammar.rules.iter().flat_map(|rule| rule.body.descendants());
            written.filter(|expr| expr.span == place).last().cloned()
        };
        call().or_else(terminal).ok_or_else(|| {
            let message =
                format!("{} has no table: no token rule defines it", quoted(&symbol.name));
            Diagnostic::error(Span::at(0), message)
        })
    }
}
