//! Symbols as a student knows them: what EBNF's brackets stand for is shown as those brackets.

use base::words::{quoted_up_to, visible};
use cfg::{Grammar, NonterminalId, Symbol};

/// A helper whose brackets would be longer goes by its name in "Read as". This bounds the recursion too.
const BRACKETS_BYTES: usize = 80;
const LITERAL_CHARS: usize = 100;

#[derive(Clone, Copy)]
pub struct Names<'a>(pub &'a Grammar);

#[derive(Clone, Copy, PartialEq)]
pub enum Helper {
    Repetition,
    Option,
    Group,
}

/// In backquotes, with room for a whole rule.
pub fn literal(text: &str) -> String {
    quoted_up_to(&Vec::from_iter(text.split_whitespace()).join(" "), LITERAL_CHARS)
}

impl Names<'_> {
    pub fn of(self, symbol: Symbol) -> String {
        let mut text = String::new();
        let brackets = symbol.nonterminal().filter(|_| self.is_helper(symbol));
        match brackets.and_then(|helper| self.write(helper, &mut text)) {
            Some(()) => text,
            None => visible(self.0.name(symbol)),
        }
    }

    pub fn is_helper(self, symbol: Symbol) -> bool {
        symbol.nonterminal().is_some_and(|id| self.0[id].is_helper)
    }

    pub fn kind(self, helper: NonterminalId) -> Helper {
        let rights = || self.0.rules_of(helper).iter().map(|&rule| &self.0[rule].right);
        let repeats =
            |right: &Vec<Symbol>| right.last().is_none_or(|it| it.nonterminal() == Some(helper));
        match rights().any(Vec::is_empty) {
            true if rights().all(repeats) => Helper::Repetition,
            true => Helper::Option,
            false => Helper::Group,
        }
    }

    fn write(self, helper: NonterminalId, text: &mut String) -> Option<()> {
        let kind = self.kind(helper);
        let (mut sign, close) = match kind {
            Helper::Repetition => ("{", " }"),
            Helper::Option => ("[", " ]"),
            Helper::Group => ("(", " )"),
        };
        let rights = self.0.rules_of(helper).iter().map(|&rule| &self.0[rule].right);
        for right in rights.filter(|right| !right.is_empty()) {
            *text += std::mem::replace(&mut sign, " |");
            for &symbol in &right[..right.len() - usize::from(kind == Helper::Repetition)] {
                (text.len() < BRACKETS_BYTES).then(|| text.push(' '))?;
                match (symbol, self.0.name(symbol)) {
                    (Symbol::Nonterminal(inner), _) if self.is_helper(symbol) => {
                        self.write(inner, text)?
                    }
                    (_, sign @ ("{" | "}" | "[" | "]" | "(" | ")" | "|")) => {
                        *text += &format!("\"{sign}\"")
                    }
                    (_, name) => *text += &visible(name),
                }
            }
        }
        // It has no alternative to show.
        (sign == " |").then(|| *text += close)
    }
}
