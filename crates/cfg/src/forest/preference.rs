//! Which tree comes first. This only orders the trees: it never removes one.

use super::Forest;
use super::graph::{Split, TOKEN};
use crate::{RuleId, Symbol};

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

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Form {
    /// With its length, so that `if … then …` is above `if … then … else …`.
    Keyword(usize),
    Infix(usize),
    Prefix,
    Other,
}

impl Forest {
    /// Of the splits of one node, the least is the one that a reader expects.
    pub(super) fn preference(&self, split: Split) -> (Form, i64, RuleId) {
        let (grammar, plain) = (self.parser.grammar(), &self.tables.plain);
        let slot = self.tables.slot(split.slot);
        let last_start = if split.last < TOKEN { self.graph.origin(split.last) } else { TOKEN };
        let (late, early) = (-i64::from(last_start), i64::from(last_start));
        let Some(source) = plain.sources[slot.rule.0 as usize] else {
            return (Form::Other, 0, slot.rule);
        };
        let own = Symbol::Nonterminal(grammar[source].left);
        let (form, place) = match grammar[source].right[..] {
            _ if slot.next.is_some() => (Form::Other, late),
            [first, .., Symbol::Nonterminal(_)] if first == own => {
                let operator = self.input.get((last_start as usize).wrapping_sub(1));
                let name = operator.map_or("", |&symbol| grammar.name(symbol));
                let level =
                    OPERATORS.iter().position(|(names, _)| names.contains(&name)).unwrap_or(OTHER);
                (Form::Infix(level), if OPERATORS[level].1 { early } else { late })
            }
            [Symbol::Terminal(_), _, _, ..] => (Form::Keyword(slot.dot as usize), late),
            [_, last] if last == own => (Form::Prefix, late),
            _ => (Form::Other, late),
        };
        (form, place, source)
    }
}
