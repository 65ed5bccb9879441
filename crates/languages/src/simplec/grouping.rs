//! Warns where SimpleC's one level of binary operators groups a chain differently from C.

use super::Rule;
use super::lower::operator_token;
use super::nodes::BinaryOp;
use crate::ast::Syntax;
use crate::lowering::Rules;
use base::{Diagnostic, NodeId, Span, limits};

/// A longer chain is not written out in the hint.
const LONGEST_SHOWN: usize = 200;

pub fn check(syntax: Syntax<'_>) -> Vec<Diagnostic> {
    let rules = Rules::new(Rule::all_rules(), syntax.vocabulary);
    let chains = syntax
        .parse
        .tree
        .subtree(NodeId::ROOT)
        .filter(|&node| rules.of(syntax, node) == Some(Rule::expression));
    chains.filter_map(|chain| warning(syntax, chain)).take(limits::WARNINGS).collect()
}

fn warning(syntax: Syntax<'_>, chain: NodeId) -> Option<Diagnostic> {
    let operators =
        syntax.parts(chain).skip(1).step_by(2).map(|operator| operator_token(syntax, operator));
    let precedence = |token: NodeId| BinaryOp::spelt(syntax.text(token)).precedence_in_c();
    let (looser, tighter) = operators
        .clone()
        .zip(operators.clone().skip(1))
        .find(|&(left, right)| precedence(right) > precedence(left))?;

    let (first, second) = (syntax.text(looser), syntax.text(tighter));
    let message = format!(
        "SimpleC does `{first}` before `{second}` here, unlike C: its binary operators are all one level, and group to the left"
    );
    let warning = Diagnostic::warning(syntax.span(tighter), message);
    let span = syntax.span(chain);
    if span.len() as usize > LONGEST_SHOWN {
        return Some(warning.with_hint(format!(
            "for C's meaning, put parentheses round the `{second}` and its operands"
        )));
    }
    let operands: Vec<Span> =
        syntax.parts(chain).step_by(2).map(|operand| syntax.span(operand)).collect();
    let grouped =
        grouped_as_in_c(syntax.source, &operands, &operators.map(precedence).collect::<Vec<_>>());
    let one_line = grouped.split_whitespace().collect::<Vec<_>>().join(" ");
    Some(warning.with_hint(format!("for C's meaning, write `{one_line}`")).with_fix(
        "Add the parentheses",
        span,
        grouped,
    ))
}

/// The chain with the fewest parentheses: round each right operand that C makes of several.
fn grouped_as_in_c(source: &str, operands: &[Span], precedences: &[u8]) -> String {
    let mut text = operands[0].of(source).to_owned();
    let mut open: Vec<u8> = Vec::new();
    for (index, &precedence) in precedences.iter().enumerate() {
        let next = precedences.get(index + 1).copied().unwrap_or(0);
        text.push_str(Span::new(operands[index].end, operands[index + 1].start).of(source));
        if next > precedence {
            open.push(precedence);
            text.push('(');
        }
        text.push_str(operands[index + 1].of(source));
        while open.pop_if(|outer| next <= *outer).is_some() {
            text.push(')');
        }
    }
    text
}
