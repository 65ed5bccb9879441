//! Builds the nodes of an expression from its tokens, with a stack in place of recursion.

use super::token::{Kind, Postfix, Token};
use crate::spelling;
use automata::{CharSet, DefinitionId, Expr, ExprId, Label, Regex};
use base::words::{number, quoted};
use base::{Diagnostic, Span, limits};
use rustc_hash::FxHashMap;
use std::sync::Arc;

#[derive(Default)]
pub struct Parser {
    pub regex: Regex,
    /// By the index in a [`Kind::Name`]. A definition is built before its uses.
    pub definitions: FxHashMap<usize, DefinitionId>,
    /// The uses of Σ, which stand for nothing until the alphabet is known.
    pub alphabet_uses: Vec<ExprId>,
    symbols: FxHashMap<char, Arc<Label>>,
}

/// What has been read inside one pair of brackets.
#[derive(Default)]
struct Group<'a> {
    open: Option<&'a Token>,
    branches: Option<ExprId>,
    factors: Option<ExprId>,
    /// Kept out of `factors` while a postfix operator may still take it.
    last: Option<ExprId>,
}

impl Parser {
    /// `tokens` is not empty, and its pluses and ellipses are settled.
    pub fn parse(&mut self, text: &str, tokens: &[Token]) -> Result<ExprId, Diagnostic> {
        let (mut group, mut outer) = (Group::default(), Vec::new());
        for (index, token) in tokens.iter().enumerate() {
            match token.kind {
                Kind::Open(_) if outer.len() == limits::EXPRESSION_NESTING => {
                    let message = format!("brackets can be at most {} deep", number(outer.len()));
                    return Err(Diagnostic::limit(token.span, message));
                }
                Kind::Open(_) => {
                    self.end_factor(&mut group);
                    outer.push(std::mem::replace(
                        &mut group,
                        Group { open: Some(token), ..Group::default() },
                    ));
                }
                Kind::Close(bracket) => {
                    let whole = self.close(&mut group, bracket, token.span)?;
                    group = Group { last: Some(whole), ..outer.pop().unwrap_or_default() };
                }
                Kind::Bar | Kind::Comma => drop(self.end_branch(&mut group, token.span.start)),
                Kind::Concat => {
                    let is_followed =
                        tokens.get(index + 1).is_some_and(|next| next.kind.starts_operand());
                    if group.last.is_none() || !is_followed {
                        let message = format!(
                            "{} needs an expression on each side",
                            quoted(token.span.of(text))
                        );
                        return Err(Diagnostic::error(token.span, message).with_fix(
                            "Remove it",
                            token.span,
                            "",
                        ));
                    }
                }
                Kind::Postfix(postfix) | Kind::Braced(postfix) => {
                    let body =
                        group.last.ok_or_else(|| nothing_to_repeat(text, token.span, postfix))?;
                    let expr = match postfix {
                        Postfix::Star => Expr::Star(body),
                        Postfix::Plus => Expr::Plus(body),
                        Postfix::Optional => Expr::Optional(body),
                        Postfix::Count(min, max) => Expr::Repeat { body, min, max },
                    };
                    group.last = Some(self.regex.add(expr, self.regex.span(body).join(token.span)));
                }
                _ => {
                    self.end_factor(&mut group);
                    group.last = Some(self.atom(token));
                }
            }
        }
        let end = tokens.last().map_or(0, |token| token.span.end);
        if let Some(&Token { kind: Kind::Open(bracket), span, .. }) = group.open {
            let close = closer(bracket);
            return Err(Diagnostic::error(span, format!("this `{bracket}` is never closed"))
                .with_hint(format!(
                    "add a `{close}`, or write `\\{bracket}` for the character itself"
                ))
                .with_fix(format!("Add `{close}` at the end"), Span::at(end), close));
        }
        Ok(self.end_branch(&mut group, end))
    }

    fn atom(&mut self, token: &Token) -> ExprId {
        let expr = match &token.kind {
            Kind::Symbol(c) => self.symbol(*c),
            Kind::Text(text) if !text.is_empty() => {
                let mut whole = None;
                for c in text.chars() {
                    let symbol = self.symbol(c);
                    let next = self.regex.add(symbol, token.span);
                    whole = Some(self.join(whole, next, Expr::Concat));
                }
                return whole.expect("the text is not empty");
            }
            Kind::Class(label) | Kind::BuiltIn(label) if !label.set.is_empty() => {
                Expr::Class(label.clone())
            }
            Kind::Name(index) => Expr::Use(self.definitions[index]),
            Kind::Epsilon | Kind::Text(_) => Expr::Epsilon,
            _ => Expr::Nothing,
        };
        let id = self.regex.add(expr, token.span);
        self.alphabet_uses.extend((token.kind == Kind::Alphabet).then_some(id));
        id
    }

    fn symbol(&mut self, c: char) -> Expr {
        Expr::Class(
            self.symbols.entry(c).or_insert_with(|| spelling::label(CharSet::single(c))).clone(),
        )
    }

    fn join(
        &mut self,
        left: Option<ExprId>,
        right: ExprId,
        node: fn(ExprId, ExprId) -> Expr,
    ) -> ExprId {
        let Some(left) = left else { return right };
        self.regex.add(node(left, right), self.regex.span(left).join(self.regex.span(right)))
    }

    fn end_factor(&mut self, group: &mut Group) {
        if let Some(last) = group.last.take() {
            group.factors = Some(self.join(group.factors, last, Expr::Concat));
        }
    }

    /// Gives the union of the branches so far. An empty branch is an ε at `offset`.
    fn end_branch(&mut self, group: &mut Group, offset: u32) -> ExprId {
        self.end_factor(group);
        let branch =
            group.factors.take().unwrap_or_else(|| self.regex.add(Expr::Epsilon, Span::at(offset)));
        *group.branches.insert(self.join(group.branches, branch, Expr::Union))
    }

    fn close(
        &mut self,
        group: &mut Group,
        bracket: char,
        span: Span,
    ) -> Result<ExprId, Diagnostic> {
        let Some(open) =
            group.open.filter(|open| matches!(open.kind, Kind::Open(c) if closer(c) == bracket))
        else {
            return Err(Diagnostic::error(span, format!("this `{bracket}` closes nothing"))
                .with_hint(format!("delete it, or write `\\{bracket}` for the character itself"))
                .with_fix("Remove it", span, ""));
        };
        let is_empty_set =
            bracket == '}' && [group.branches, group.factors, group.last] == [None; 3];
        let whole = if is_empty_set {
            self.regex.add(Expr::Nothing, span)
        } else {
            self.end_branch(group, span.start)
        };
        self.regex.set_span(whole, open.span.join(span));
        Ok(whole)
    }
}

fn closer(bracket: char) -> char {
    if bracket == '{' { '}' } else { ')' }
}

fn nothing_to_repeat(text: &str, span: Span, postfix: Postfix) -> Diagnostic {
    let message = format!("there is nothing before this {} to repeat", quoted(span.of(text)));
    let error = Diagnostic::error(span, message);
    let sign = match postfix {
        Postfix::Star => '*',
        Postfix::Plus => '+',
        Postfix::Optional => '?',
        Postfix::Count(..) => {
            return error.with_hint("a count follows what it repeats, as in `a{3}`");
        }
    };
    error
        .with_hint(format!("it follows what it repeats, as in `a{sign}`; for the character itself, write `\\{sign}`"))
        .with_fix(format!("Write `\\{sign}`"), span, format!("\\{sign}"))
}
