//! Which parts of a pest grammar are its tokens: the atomic rules, and the literals of the others.

use crate::grammar::{Expr, ExprKind, Grammar, Modifier, RuleId};
use base::OrderBy;
use base::syntax::SymbolId;
use serde::{Deserialize, Serialize};

/// One kind of token that the scanner knows. Its pattern is matched atomically.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TokenKind {
    pub symbol: SymbolId,
    pub pattern: Expr,
}

/// For each rule, whether it is one token. A `$` rule is, unless it is recursive or skips whitespace
/// further in: then it is the structure of a language in which spaces matter.
pub fn token_rules(grammar: &Grammar) -> Vec<bool> {
    let is_flat = grammar.solve_rules(|rule, known: &[bool]| {
        grammar[rule].modifier != Modifier::NonAtomic
            && grammar[rule].body.calls().all(|callee| known[callee.index()])
    });
    let is_token = |rule: RuleId| match grammar[rule].modifier {
        Modifier::Atomic => true,
        Modifier::CompoundAtomic => is_flat[rule.index()],
        _ => false,
    };
    grammar.ids().map(|rule| is_token(rule) || grammar[rule].is_trivia()).collect()
}

/// The rules that a silent `COMMENT` only chooses between. Each names its own kind of token.
pub fn named_comments(grammar: &Grammar, rule: RuleId) -> Option<&[Expr]> {
    let alternatives = grammar[rule].body.alternatives();
    let is_named =
        alternatives.iter().all(|alternative| matches!(alternative.kind, ExprKind::Call(_)));
    (grammar[rule].name == "COMMENT" && grammar[rule].modifier == Modifier::Silent && is_named)
        .then_some(alternatives)
}

/// The expressions that match one token each in a parse from `starts`, in the order they are written.
pub fn token_uses<'a>(grammar: &'a Grammar, is_token: &[bool], starts: &[RuleId]) -> Vec<&'a Expr> {
    let mut is_seen = vec![false; grammar.rules.len()];
    let mut enter = |rule: RuleId| {
        (!std::mem::replace(&mut is_seen[rule.index()], true)).then(|| &grammar[rule].body)
    };
    let mut pending: Vec<&Expr> = starts.iter().filter_map(|&rule| enter(rule)).collect();
    let mut uses = Vec::new();
    while let Some(expr) = pending.pop() {
        match &expr.kind {
            ExprKind::Call(rule) if grammar[*rule].is_trivia() => {}
            ExprKind::Call(rule) if !is_token[rule.index()] => pending.extend(enter(*rule)),
            ExprKind::Text(text) | ExprKind::AnyCase(text) if text.is_empty() => {}
            ExprKind::Call(_)
            | ExprKind::Text(_)
            | ExprKind::AnyCase(_)
            | ExprKind::Class { .. }
            | ExprKind::Newline => {
                uses.push(expr);
            }
            ExprKind::Ahead(_) | ExprKind::NotAhead(_) => {}
            _ => pending.extend(expr.parts()),
        }
    }
    uses.order_by(|expr| expr.span);
    uses
}
