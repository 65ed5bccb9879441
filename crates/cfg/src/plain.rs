//! The grammar that the algorithms run on: no precedence, no unproductive rule, and an end marker.

use crate::facts::Yields;
use crate::precedence::Refined;
use crate::{Grammar, Nonterminal, NonterminalId, Rule, RuleId, Symbol, Terminal, TerminalId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    Sentences,
    /// Each nonterminal also derives a terminal that stands for it, numbered after the end marker.
    Forms,
}

impl Input {
    pub fn of(symbols: &[Symbol]) -> Input {
        let is_sentence = symbols.iter().all(|symbol| symbol.terminal().is_some());
        if is_sentence { Input::Sentences } else { Input::Forms }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Plain {
    /// Its start has one rule, which ends with `end`, or none if the language is empty.
    pub grammar: Grammar,
    pub end: TerminalId,
    /// The user's rule behind each rule that has one.
    pub sources: Vec<Option<RuleId>>,
    pub yields: Yields,
}

impl Plain {
    /// For the strings that `form` derives.
    pub fn new(user: &Grammar, refined: &Refined, form: &[Symbol], input: Input) -> Plain {
        let end = TerminalId(user.terminals().len() as u32);
        let start = NonterminalId(refined.nonterminals.len() as u32);
        let copies = refined.grammar.rules().iter().zip(&refined.rules);
        let mut rules: Vec<(Rule, Option<RuleId>)> = copies
            .map(|(rule, &id)| (Rule::new(rule.left, rule.right.clone()), Some(id)))
            .collect();
        rules.push((Rule::new(start, [form, &[Symbol::Terminal(end)]].concat()), None));
        let mut terminal_count = user.terminals().len() + 1;
        if input == Input::Forms {
            terminal_count += user.nonterminals().len();
            for (copy, &source) in refined.grammar.nonterminal_ids().zip(&refined.nonterminals) {
                let leaf = stand_in(end, Symbol::Nonterminal(source));
                rules.push((Rule::new(copy, vec![Symbol::Terminal(leaf)]), None));
            }
        }
        let grammar_of = |rules| {
            let nonterminals = vec![Nonterminal::default(); start.0 as usize + 1];
            Grammar::new(vec![Terminal::default(); terminal_count], nonterminals, rules, start)
        };
        let yields = Yields::of(&grammar_of(rules.iter().map(|(rule, _)| rule.clone()).collect()));
        let (rules, sources) =
            rules.into_iter().filter(|(rule, _)| yields.length(&rule.right).is_some()).unzip();
        let grammar = grammar_of(rules);
        Plain { yields: Yields::of(&grammar), grammar, end, sources }
    }

    /// Numbers all symbols: the nonterminals, then the terminals.
    pub fn code(&self, symbol: Symbol) -> usize {
        match symbol {
            Symbol::Nonterminal(id) => id.0 as usize,
            Symbol::Terminal(id) => self.grammar.nonterminals().len() + id.0 as usize,
        }
    }

    pub fn symbol_count(&self) -> usize {
        self.grammar.nonterminals().len() + self.grammar.terminals().len()
    }
}

/// The terminal that a symbol of the input is read as.
pub(crate) fn stand_in(end: TerminalId, symbol: Symbol) -> TerminalId {
    match symbol {
        Symbol::Terminal(id) => id,
        Symbol::Nonterminal(id) => TerminalId(end.0 + 1 + id.0),
    }
}
