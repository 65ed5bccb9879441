//! Pairs of terminals that nest in every rule, such as `(` and `)`, or `if` and `then`.
//!
//! A sentence shows which of them match, so all its trees agree on that. What is between them is
//! derived from the *inside* of a rule: its symbols between the pair.

use crate::{Grammar, RuleId, Symbol};
use rustc_hash::FxHashMap;

/// How many terminals after an opening one are tried as its partner.
const CANDIDATES: usize = 8;

pub(super) struct Brackets {
    /// From the opening terminal to the closing one, and back.
    closers: FxHashMap<Symbol, Symbol>,
    openers: FxHashMap<Symbol, Symbol>,
}

impl Brackets {
    pub fn of(grammar: &Grammar) -> Brackets {
        let mut uses: Vec<Vec<RuleId>> = vec![Vec::new(); grammar.terminals().len()];
        for rule in grammar.rule_ids() {
            for id in grammar[rule].right.iter().filter_map(|symbol| symbol.terminal()) {
                uses[id.0 as usize].push(rule);
            }
        }
        let mut brackets =
            Brackets { closers: FxHashMap::default(), openers: FxHashMap::default() };
        for (opener, rules) in grammar.terminal_ids().map(Symbol::Terminal).zip(&uses) {
            let Some(&first) = rules.first() else { continue };
            let from_opener = grammar[first].right.iter().skip_while(|&&symbol| symbol != opener);
            let mut after = from_opener.skip(1).peekable();
            // Brackets around no nonterminal would save nothing.
            while after.next_if(|symbol| symbol.terminal().is_some()).is_some() {}
            for id in after.filter_map(|symbol| symbol.terminal()).take(CANDIDATES) {
                let closer = Symbol::Terminal(id);
                let is_free = |it| !brackets.opens(it) && !brackets.openers.contains_key(&it);
                if closer == opener
                    || uses[id.0 as usize] != *rules
                    || !is_free(opener)
                    || !is_free(closer)
                {
                    continue;
                }
                brackets.closers.insert(opener, closer);
                brackets.openers.insert(closer, opener);
                if !rules
                    .chunk_by(|a, b| a == b)
                    .all(|same| brackets.nest_in(&grammar[same[0]].right))
                {
                    brackets.closers.remove(&opener);
                    brackets.openers.remove(&closer);
                }
            }
        }
        brackets
    }

    pub fn opens(&self, symbol: Symbol) -> bool {
        self.closers.contains_key(&symbol)
    }

    /// The start of `rest`, up to and with the terminal that closes the bracket just before it.
    pub fn inside<'a>(&self, rest: &'a [Symbol]) -> &'a [Symbol] {
        let mut depth = 1;
        let closer = rest.iter().position(|&symbol| {
            depth += i32::from(self.opens(symbol)) - i32::from(self.openers.contains_key(&symbol));
            depth == 0
        });
        closer.map_or(rest, |at| &rest[..=at])
    }

    fn nest_in(&self, right: &[Symbol]) -> bool {
        let mut open = Vec::new();
        let matches = right.iter().all(|symbol| {
            open.extend(self.closers.get(symbol));
            !self.openers.contains_key(symbol) || open.pop() == Some(symbol)
        });
        matches && open.is_empty()
    }
}
