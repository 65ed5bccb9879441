//! Variables that actions count up and down, as for nested comments.

use crate::c::{self, Effect, Token};
use crate::file::File;
use crate::helpers::texts;
use base::limits;
use rustc_hash::FxHashMap;

const TYPES: [&str; 5] = ["int", "unsigned", "long", "short", "size_t"];

#[derive(Clone, Debug)]
pub struct Counter {
    pub name: String,
    /// `None` is whatever was in memory.
    pub initial: Option<i64>,
    /// Whether it belongs to one call of `yylex`, and so starts again after each token.
    pub is_local: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Set(i64),
    Add(i64),
    /// `yyleng` times this.
    AddLength(i64),
    Unknown,
}

impl Change {
    /// What a statement, given without its `;`, does to the variable that it starts with or counts.
    pub fn of(statement: &[Token]) -> Change {
        let sign = |text: &str| if text.starts_with('-') { -1 } else { 1 };
        let added = |operator: &str, amount: &str| match amount {
            "yyleng" => Some(Change::AddLength(sign(operator))),
            _ => c::integer(amount).map(|it| Change::Add(sign(operator) * it)),
        };
        let change = match texts(statement)[..] {
            [_, operator @ ("++" | "--")] | [operator @ ("++" | "--"), _] => added(operator, "1"),
            [_, operator @ ("+=" | "-="), amount] => added(operator, amount),
            [name, "=", same, operator @ ("+" | "-"), amount] if name == same => {
                added(operator, amount)
            }
            [_, "=", number] => c::integer(number).map(Change::Set),
            _ => None,
        };
        change.unwrap_or(Change::Unknown)
    }

    /// A count that some C type could not hold is not known.
    pub fn applied(self, count: Option<i64>, length: usize) -> Option<i64> {
        let count = match self {
            Change::Set(number) => number,
            Change::Add(amount) => count?.checked_add(amount)?,
            Change::AddLength(sign) => count? + sign * length as i64,
            Change::Unknown => return None,
        };
        Some(count).filter(|it| (0..=i16::MAX.into()).contains(it))
    }
}

/// The whole numbers that the file declares once, and that only its actions change. A flag that
/// is never counted down is none, as the parser may set it.
pub fn of(text: &str, file: &File) -> Vec<Counter> {
    let mut found = FxHashMap::<&str, Option<Counter>>::default();
    for &span in &file.code {
        let (code, mut depth, mut seen) = (c::code(text, span), 0, 0);
        let is_prelude = (file.prelude.start..file.prelude.end).contains(&span.start);
        for it in c::uses(&code) {
            depth += code[seen..it.at].iter().map(c::nesting).sum::<i32>();
            seen = it.at;
            let counter = declared(&code, it.at, is_prelude).filter(|_| depth == 0);
            if counter.is_some() || it.effect != Effect::Read {
                found.entry(code[it.at].text).and_modify(|it| *it = None).or_insert(counter);
            }
        }
    }
    let mut falling = Vec::new();
    for action in file.rules.iter().filter_map(|rule| rule.action) {
        let code = c::code(text, action);
        for at in c::uses(&code).into_iter().map(|it| it.at) {
            let word = |at: usize| code.get(at).map_or("", |it| it.text);
            let (before, name) = (word(at.wrapping_sub(1)), word(at));
            if TYPES.contains(&before) {
                found.remove(name);
            }
            let falls = before == "--"
                || matches!(word(at + 1), "--" | "-=")
                || [word(at + 1), word(at + 2), word(at + 3)] == ["=", name, "-"];
            falling.extend(falls.then_some(name));
        }
    }
    let counters = falling.into_iter().filter_map(|name| found.remove(name)?);
    counters.take(limits::GRAMMAR_NESTING).collect()
}

/// The name at `at`, if it is declared there as in `static int line = 1, depth;`.
fn declared(code: &[Token], at: usize, is_prelude: bool) -> Option<Counter> {
    let word = |at: usize| code.get(at).map_or("", |it| it.text);
    let is_type = |at: usize| TYPES.contains(&word(at));
    let earlier = (0..at).rev().take(limits::GRAMMAR_NESTING);
    let of_type = earlier.take_while(|&it| word(it) != ";").find(|&it| is_type(it))?;
    let has = |storage| (of_type.saturating_sub(2)..of_type).any(|it| word(it) == storage);
    if has("extern") || !(of_type + 1 == at || word(at - 1) == ",") {
        return None;
    }
    let is_local = is_prelude && !has("static");
    let initial = match [word(at + 1), word(at + 2), word(at + 3)] {
        [";" | ",", ..] => (!is_local).then_some(0),
        ["=", number, ";" | ","] => Change::Set(c::integer(number)?).applied(None, 0),
        _ => return None,
    };
    Some(Counter { name: word(at).to_owned(), initial, is_local })
}
