//! What follows the symbols of an alternative: `#Label`, a book's `(Label)`, and `%prec`.

use super::names::Names;
use super::token::{Kind, Statement, Token};
use base::Diagnostic;

/// Whether the alternative has no more symbols.
fn ends(rest: &[Token]) -> bool {
    rest.first().is_none_or(|next| matches!(next.kind, Kind::Bar | Kind::Directive))
}

/// Appel's `Exp → id  (IdExp)`.
fn is_in_parentheses(tokens: &[Token], names: &Names) -> bool {
    let [before, open, word, close, rest @ ..] = tokens else { return false };
    let is_title =
        word.text.starts_with(char::is_uppercase) && word.text.contains(char::is_lowercase);
    before.kind != Kind::Bar
        && (open.is_sign(&["("]) && !open.is_glued())
        && (word.kind == Kind::Word && word.is_glued() && is_title && !names.has(&word.text))
        && (close.is_sign(&[")"]) && ends(rest))
}

pub fn mark(rules: &mut [Statement], names: &Names) -> Result<(), Diagnostic> {
    let tails = || rules.iter().flat_map(|rule| (0..rule.body.len()).map(|at| &rule.body[at..]));
    let alternatives = rules.len() + tails().filter(|tail| tail[0].kind == Kind::Bar).count();
    let in_parentheses = tails().filter(|tail| is_in_parentheses(tail, names)).count();
    let has_parentheses = in_parentheses > 1 && 2 * in_parentheses > alternatives;
    let has_quotes = tails().any(|tail| tail[0].kind == Kind::Quoted);
    for rule in rules {
        let tokens = std::mem::take(&mut rule.body);
        let mut rest = &tokens[..];
        while let Some(first) = rest.first() {
            let is_first = rule.body.last().is_none_or(|last| last.kind == Kind::Bar);
            let is_label = |word: &Token| {
                let is_long = word.text.chars().count() > 1;
                let is_capital = word.text.starts_with(char::is_uppercase);
                // `T → 0 #T`, `S → #ab` and `T # T` have `#` as a terminal.
                let is_symbol = !is_long && (!is_capital || names.has(&word.text));
                let is_placed =
                    word.is_glued() || has_quotes && is_capital && !names.has(&word.text);
                word.kind == Kind::Word
                    && !word.text.starts_with(char::is_numeric)
                    && !is_symbol
                    && is_placed
                    && (is_capital || !is_first)
            };
            let (token, length) = match rest {
                [hash, word, after @ ..]
                    if hash.is_sign(&["#"])
                        && !hash.is_glued()
                        && (ends(after) || has_quotes && after[0].is_closer())
                        && is_label(word) =>
                {
                    (hash.through(word, Kind::Label, word.text.clone()), 2)
                }
                [before, open, word, close, ..]
                    if has_parentheses && is_in_parentheses(rest, names) =>
                {
                    rule.body.push(before.clone());
                    (open.through(close, Kind::Label, word.text.clone()), 4)
                }
                [prec, name, ..]
                    if prec.kind == Kind::Directive
                        && prec.text == "%prec"
                        && name.kind != Kind::Bar =>
                {
                    (prec.through(name, Kind::Precedence, name.text.clone()), 2)
                }
                _ if first.kind == Kind::Directive => return Err(misplaced(first)),
                _ => (first.clone(), 1),
            };
            rule.body.push(token);
            rest = &rest[length..];
        }
    }
    Ok(())
}

fn misplaced(directive: &Token) -> Diagnostic {
    let message = match directive.text.as_str() {
        "%prec" => "`%prec` needs the name of a terminal after it".to_owned(),
        other => format!("`{other}` must start a line of its own"),
    };
    Diagnostic::error(directive.span, message)
}
