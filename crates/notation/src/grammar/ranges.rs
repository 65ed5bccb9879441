//! `0 | 1 | … | 9` and `'a'..'z'`.

use super::token::{Kind, Token};
use crate::glyphs::are_alike;
use base::Diagnostic;

pub fn expand(body: &mut Vec<Token>) -> Result<(), Diagnostic> {
    let tokens = std::mem::take(body);
    let mut rest = &tokens[..];
    while let Some((token, after)) = rest.split_first() {
        rest = after;
        // `a-b` is a difference, but `0-9` and `a-z` are not.
        let is_usual = rest
            .first()
            .is_some_and(|high| high.is_glued() && ["9", "z", "Z"].contains(&&*high.text));
        let is_first = |low: &Token| {
            low.kind == Kind::Quoted || is_usual && ["0", "1", "a", "A"].contains(&&*low.text)
        };
        let is_dash =
            token.is_sign(&["-"]) && token.is_glued() && body.last().is_some_and(is_first);
        if token.kind != Kind::Ellipsis && !token.is_sign(&[".."]) && !is_dash {
            body.push(token.clone());
            continue;
        }
        let is_bar =
            |token: Option<&Token>| usize::from(token.is_some_and(|token| token.kind == Kind::Bar));
        let (bars_before, bars_after) = (is_bar(body.last()), is_bar(rest.first()));
        let low = body.len().checked_sub(1 + bars_before);
        let ends = low
            .zip(rest.get(bars_after))
            .and_then(|(low, high)| Some((low, high, members(&body[low], high)?)));
        match ends {
            Some((low, high, range)) => {
                let range = body[low].through(high, Kind::Class(vec![range]), String::new());
                body.truncate(low);
                // The `A` and `B` of `A | B | … | Z` are letters, even if a rule has such a name.
                for pair in body.rchunks_exact_mut(2).take(2 * bars_before) {
                    if pair[1].kind == Kind::Bar
                        && members(&pair[0], high).is_some()
                        && pair[0].kind == Kind::Word
                    {
                        pair[0].kind = Kind::Terminal;
                    }
                }
                body.push(range);
                rest = &rest[bars_after + 1..];
            }
            None if token.kind == Kind::Ellipsis => {
                return Err(Diagnostic::error(token.span, "it is not clear what this ellipsis stands for")
                    .with_hint("it can stand between two letters or two digits, as in `0 | 1 | … | 9`; write anything else out")
                    .with_fix("Make it a terminal", token.span, "\"...\""));
            }
            None => body.push(token.clone()),
        }
    }
    Ok(())
}

fn members(low: &Token, high: &Token) -> Option<(char, char)> {
    let letter = |token: &Token| match &token.kind {
        Kind::Word | Kind::Quoted => token.text.parse::<char>().ok(),
        _ => None,
    };
    let (first, last) = letter(low).zip(letter(high))?;
    let are_quoted = low.kind == Kind::Quoted && high.kind == Kind::Quoted;
    (first < last && (are_alike(first, last) || are_quoted && last.is_ascii()))
        .then_some((first, last))
}
