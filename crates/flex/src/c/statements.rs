//! Where a statement of C ends.

use super::{Token, closing};

/// The index after the statement that starts at `at`, with its body and its `else`.
pub fn statement_end(code: &[Token], mut at: usize) -> usize {
    let text = |at: usize| code.get(at).map_or("", |it| it.text);
    let after = |open: usize| closing(code, open).map_or(code.len(), |close| close + 1);
    let plain_end = |mut at: usize| loop {
        match text(at) {
            "" => break code.len(),
            ";" | "}" => break at + 1,
            "(" | "[" | "{" => at = after(at),
            _ => at += 1,
        }
    };
    // Each `if` and `do` that has a part still to come.
    let mut open = Vec::new();
    loop {
        let word = text(at);
        open.extend(matches!(word, "if" | "do").then_some(word));
        at = match word {
            "if" | "while" | "for" | "switch" => after(at + 1),
            "do" | "else" => at + 1,
            _ => {
                at = if word == "{" { after(at) } else { plain_end(at) };
                loop {
                    match open.pop() {
                        None => return at,
                        Some("do") => at = plain_end(at),
                        Some(_) if text(at) == "else" => break at,
                        Some(_) => {}
                    }
                }
            }
        };
    }
}
