//! Which tree comes first. This only orders the trees: it never removes one.

use super::Forest;
use super::graph::{NOTHING, Split, TOKEN};
use crate::{Grammar, Symbol};

/// The usual operators, loosest first, and whether they group to the right.
const OPERATORS: [(&[&str], bool); 9] = [
    (&[";", ","], false),
    (&["=", ":=", ":", "->", "→", "=>"], true),
    (&["||", "|", "or", "∨"], false),
    (&["&&", "&", "and", "∧"], false),
    (&["==", "!=", "<", "<=", ">", ">="], false),
    (&["+", "-"], false),
    (&["*", "/", "%", "×", "÷", "div", "mod"], false),
    (&[], false),
    (&["^", "**", "↑"], true),
];
/// Any other operator, and none at all, as in `f x`.
const OTHER: usize = 7;

/// By terminal: its row of [`OPERATORS`].
pub(crate) fn operator_levels(grammar: &Grammar) -> Vec<usize> {
    let level = |name: &str| OPERATORS.iter().position(|(names, _)| names.contains(&name));
    grammar.terminals().iter().map(|terminal| level(&terminal.name).unwrap_or(OTHER)).collect()
}

/// In the order in which they are wanted at the top.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Form {
    Sequence,
    /// With its length, so that `if … then …` is above `if … then … else …`.
    Keyword(usize),
    Infix(usize),
    Prefix,
    Other,
}

impl Forest {
    /// Of the splits of one node, the least is the one that a reader expects. A rule such as
    /// `stmt → if_stmt` is judged by its child.
    pub(super) fn preference(&self, split: Split) -> (Option<(Form, i64)>, u32) {
        let form = if split.before == NOTHING && split.last < TOKEN {
            self.graph.splits(split.last).map(|inner| self.form(inner)).min()
        } else {
            Some(self.form(split))
        };
        (form, split.slot)
    }

    /// With the place of the last part, negated where it should start late.
    fn form(&self, split: Split) -> (Form, i64) {
        let (grammar, slot) = (self.parser.grammar(), self.tables.slot(split.slot));
        let last_start = if split.last < TOKEN { self.graph.origin(split.last) } else { NOTHING };
        let late = -i64::from(last_start);
        let source = self.tables.plain.sources[slot.rule.0 as usize];
        let Some(rule) = source.filter(|_| slot.next.is_none()) else { return (Form::Other, late) };
        let own = Symbol::Nonterminal(grammar[rule].left);
        match grammar[rule].right[..] {
            [first @ Symbol::Nonterminal(_), .., last @ Symbol::Nonterminal(_)]
                if first == own || first == last =>
            {
                let operator = self.input.get((last_start as usize).wrapping_sub(1));
                let operator = operator.and_then(|symbol| symbol.terminal());
                match operator.map_or(OTHER, |id| self.parser.operator_level(id)) {
                    0 => (Form::Sequence, late),
                    level if OPERATORS[level].1 => (Form::Infix(level), -late),
                    level => (Form::Infix(level), late),
                }
            }
            [Symbol::Terminal(_), _, _, ..] => (Form::Keyword(slot.dot as usize), late),
            [_, last] if last == own => (Form::Prefix, late),
            _ => (Form::Other, late),
        }
    }
}
