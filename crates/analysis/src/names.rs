//! How symbols, items and actions are written in tables.

use crate::{Action, Analysis, Item, Label, Lookahead};
use cfg::{Grammar, RuleId, Symbol};
use rustc_hash::FxHashSet;

pub(crate) fn symbol_names(grammar: &Grammar) -> FxHashSet<String> {
    let terminals = grammar.terminals().iter().map(|it| it.name.clone());
    terminals.chain(grammar.nonterminals().iter().map(|it| it.name.clone())).collect()
}

/// Takes the first free name of `E'`, `E''` and `E'''`, and after those a numbered one.
pub(crate) fn primed(name: &str, taken: &mut FxHashSet<String>) -> String {
    let stem = name.trim_end_matches('\'');
    let primes =
        (name.len() - stem.len() + 1..=3).map(|count| stem.to_owned() + &"'".repeat(count));
    // Counting on from the number of names keeps thousands of new ones from taking quadratic time.
    let numbers = (4..20).chain(taken.len()..).map(|number| format!("{stem}{number}"));
    let free = primes.chain(numbers).find(|it| !taken.contains(it)).unwrap_or_default();
    taken.insert(free.clone());
    free
}

impl Analysis {
    pub fn lookahead_name(&self, lookahead: Lookahead) -> &str {
        let terminal = lookahead.terminal(self.grammar());
        self.label_name(terminal.map_or(Label::End, |id| Label::Symbol(Symbol::Terminal(id))))
    }

    /// In a set, where it must not be taken for a comma or a brace of the set's own.
    pub fn member_name(&self, member: Lookahead) -> String {
        match self.lookahead_name(member) {
            name @ ("," | "{" | "}") => format!("'{name}'"),
            name => name.to_owned(),
        }
    }

    /// As in `+ ) $`.
    pub fn lookahead_names(&self, lookaheads: &[Lookahead]) -> String {
        Vec::from_iter(lookaheads.iter().map(|&it| self.lookahead_name(it))).join(" ")
    }

    /// Nothing for a complete item.
    pub fn after_dot(&self, item: Item) -> Option<Label> {
        match (item.rule, item.dot) {
            (Some(rule), dot) => {
                self.grammar()[rule].right.get(dot as usize).copied().map(Label::Symbol)
            }
            (None, 0) => Some(Label::Symbol(Symbol::Nonterminal(self.grammar().start()))),
            (None, dot) => (dot == 1 && self.conventions().shifts_end).then_some(Label::End),
        }
    }

    pub fn label_name(&self, label: Label) -> &str {
        match label {
            Label::Symbol(symbol) => self.grammar().name(symbol),
            Label::End => &self.conventions().end_marker,
            Label::Empty => "ε",
        }
    }

    /// As in `S' → S`.
    pub fn augmenting_rule(&self) -> String {
        self.item_with(None, None)
    }

    /// As in `E → E · + T`.
    pub fn item_text(&self, item: Item) -> String {
        self.item_with(item.rule, Some(item.dot as usize))
    }

    fn item_with(&self, rule: Option<RuleId>, dot: Option<usize>) -> String {
        let grammar = self.grammar();
        let (left, mut right): (&str, Vec<&str>) = match rule.map(|rule| &grammar[rule]) {
            Some(rule) => {
                (&grammar[rule.left].name, rule.right.iter().map(|&it| grammar.name(it)).collect())
            }
            None => {
                let end = self.conventions().shifts_end.then(|| self.label_name(Label::End));
                let start = grammar[grammar.start()].name.as_str();
                (&self.augmented_start, [start].into_iter().chain(end).collect())
            }
        };
        if let Some(dot) = dot {
            right.insert(dot.min(right.len()), "·");
        }
        format!("{left} → {}", right.join(" "))
    }
}

impl Action {
    /// As in a textbook's table: `s5`, `r2` or `acc`.
    pub fn short(self) -> String {
        match self {
            Action::Shift(state) => format!("s{}", state.0),
            Action::Reduce(rule) => format!("r{}", rule.0 + 1),
            Action::Accept => "acc".to_owned(),
        }
    }
}
