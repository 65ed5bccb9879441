//! Tables for the symbols of a parser's vocabulary.

use super::{Subject, of_scanner, of_token};
use crate::Parser;
use crate::grammar::{Expr, ExprKind, Modifier, Rule, RuleId};
use automata::NamedDfa;
use base::syntax::SymbolId;
use base::words::quoted;
use base::{BOM, Diagnostic, Span};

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

    /// What all of `text` is to one token or rule, or else to the scanner. It runs the rules, so it
    /// needs no table.
    pub fn recognise(
        &self,
        token: Option<SymbolId>,
        text: &str,
    ) -> Result<Option<SymbolId>, Diagnostic> {
        // The parser skips one BOM, and one in `text` is a character like any other.
        let source = format!("{BOM}{text}");
        let unplaced = |refusal| Diagnostic { span: Span::at(0), ..refusal };
        let is_known = |&symbol: &SymbolId| self.token_kinds().iter().any(|it| it.symbol == symbol);
        let candidate = match token {
            Some(token) => Some(token),
            None => {
                self.scan(&source).map_err(unplaced)?.last().map(|it| it.symbol).filter(is_known)
            }
        };
        let Some(candidate) = candidate else { return Ok(None) };
        Ok(self.matches_whole(candidate, &source).map_err(unplaced)?.then_some(candidate))
    }

    fn matches_whole(&self, symbol: SymbolId, source: &str) -> Result<bool, Diagnostic> {
        let (mut grammar, pattern) = (self.grammar().clone(), self.pattern(symbol)?);
        let span = pattern.span;
        let mut add = |name: &str, modifier, kind| {
            let body = Expr { kind, span };
            grammar.rules.push(Rule {
                labels: Vec::new(),
                name: name.to_owned(),
                name_span: span,
                span,
                modifier,
                body,
            });
            RuleId(grammar.rules.len() as u32 - 1)
        };
        // The rule skips whitespace as it would on its own, but none may follow it.
        let alone = add("the rule", Modifier::NonAtomic, pattern.kind);
        let parts = [ExprKind::Call(alone), ExprKind::EndOfInput].map(|kind| Expr { kind, span });
        let whole = add("the whole text", Modifier::Atomic, ExprKind::Sequence(parts.into()));
        Ok(Parser::new(grammar, whole).parse(source)?.is_accepted())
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
