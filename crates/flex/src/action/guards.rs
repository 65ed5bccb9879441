//! Which parts of an action run only under a condition.

use crate::c::{self, Kind, Token};
use base::{Budget, OverBudget};

#[derive(Clone, Copy, Default)]
pub struct Guard {
    pub is_guarded: bool,
    /// Whether it is in a branch that reports an error and leaves.
    pub is_failure: bool,
    /// Whether a `break` here ends a loop or a `switch`, and not the action.
    pub is_in_loop: bool,
}

/// One for each token.
pub fn of(code: &[Token], budget: &mut Budget) -> Result<Vec<Guard>, OverBudget> {
    let mut guards = vec![Guard::default(); code.len()];
    for (at, token) in code.iter().enumerate() {
        let start = match token.text {
            "if" | "while" | "for" | "switch" => c::closing(code, at + 1).map_or(at, |it| it + 1),
            "else" | "do" | "?" | "&&" | "||" => at + 1,
            _ => continue,
        };
        let is_operator = token.kind == Kind::Punctuation;
        let end =
            if is_operator { operand_end(code, start) } else { c::statement_end(code, start) };
        let body = &code[start..end];
        budget.spend((end - at) as u64)?;
        let is_branch = matches!(token.text, "if" | "else");
        let is_failure = is_branch && reports_and_leaves(body);
        // The body of a `do` runs at least once, unless it is left early.
        let is_guarded =
            token.text != "do" || body.iter().any(|it| matches!(it.text, "break" | "continue"));
        for guard in &mut guards[start..end] {
            guard.is_guarded |= is_guarded;
            guard.is_failure |= is_failure;
            guard.is_in_loop |= !is_branch && !is_operator;
        }
    }
    Ok(guards)
}

/// Up to a `;`, or the bracket that closes the expression.
fn operand_end(code: &[Token], start: usize) -> usize {
    let mut depth = 0;
    let ends = |&at: &usize| {
        depth += i32::from(code[at].text == "(") - i32::from(code[at].text == ")");
        depth < 0 || code[at].text == ";"
    };
    (start..code.len()).find(ends).unwrap_or(code.len())
}

fn reports_and_leaves(branch: &[Token]) -> bool {
    let has = |words: &[&str]| branch.iter().any(|it| words.contains(&it.text));
    let names_error =
        |it: &Token| it.kind == Kind::Name && it.text.to_lowercase().contains("error");
    has(&["return", "yyterminate", "exit", "throw"])
        && !has(&["if", "switch", "?"])
        && (has(&["stderr", "cerr", "exit"]) || branch.iter().any(names_error))
}
