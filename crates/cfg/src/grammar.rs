use base::Span;
use rustc_hash::FxHashMap;
use std::ops::Index;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TerminalId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NonterminalId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct RuleId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Symbol {
    Terminal(TerminalId),
    Nonterminal(NonterminalId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Associativity {
    Left,
    Right,
    None,
    /// A level alone, as `%precedence` gives: a tie stays a conflict.
    Unstated,
}

/// A higher level binds tighter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Precedence {
    pub level: u32,
    pub associativity: Associativity,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Terminal {
    /// Without quotes.
    pub name: String,
    pub precedence: Option<Precedence>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Nonterminal {
    /// Without angle brackets.
    pub name: String,
    /// Where its first rule names it.
    pub definition: Span,
    /// It stands for a group or a repetition of EBNF, and has no node in a tree.
    pub is_helper: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule {
    pub left: NonterminalId,
    pub right: Vec<Symbol>,
    /// What `%prec` gave it. See [`Grammar::precedence_of`].
    pub precedence: Option<Precedence>,
    /// The name of its AST node.
    pub label: Option<String>,
    /// Where the alternative is written.
    pub span: Span,
    /// Where each symbol of `right` is written. It is empty for a rule that no text has.
    pub uses: Vec<Span>,
}

impl Rule {
    pub fn new(left: NonterminalId, right: Vec<Symbol>) -> Rule {
        Rule { left, right, precedence: None, label: None, span: Span::default(), uses: Vec::new() }
    }
}

/// Terminals are in the order of their first use, nonterminals of their first rule, and rules as
/// written. There is no end marker and no augmenting rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grammar {
    terminals: Vec<Terminal>,
    nonterminals: Vec<Nonterminal>,
    rules: Vec<Rule>,
    start: NonterminalId,
    rules_by_left: Vec<Vec<RuleId>>,
}

impl Grammar {
    pub fn new(
        terminals: Vec<Terminal>,
        nonterminals: Vec<Nonterminal>,
        rules: Vec<Rule>,
        start: NonterminalId,
    ) -> Grammar {
        let mut rules_by_left = vec![Vec::new(); nonterminals.len()];
        for (id, rule) in (0..).map(RuleId).zip(&rules) {
            rules_by_left[rule.left.0 as usize].push(id);
        }
        Grammar { terminals, nonterminals, rules, start, rules_by_left }
    }

    /// From one or more rules. A name is a nonterminal if it has a rule, and the first is the start.
    pub fn of_names(named: &[(&str, Vec<&str>)]) -> Grammar {
        let (mut terminals, mut nonterminals) = (Vec::new(), Vec::new());
        let mut lefts: FxHashMap<&str, NonterminalId> = FxHashMap::default();
        for &(name, _) in named {
            lefts.entry(name).or_insert_with(|| {
                nonterminals.push(Nonterminal { name: name.to_owned(), ..Nonterminal::default() });
                NonterminalId(nonterminals.len() as u32 - 1)
            });
        }
        let mut symbols: FxHashMap<&str, Symbol> =
            lefts.iter().map(|(&name, &id)| (name, Symbol::Nonterminal(id))).collect();
        let mut rules = Vec::new();
        for (left, right) in named {
            let right = right.iter().map(|&name| {
                *symbols.entry(name).or_insert_with(|| {
                    terminals.push(Terminal { name: name.to_owned(), precedence: None });
                    Symbol::Terminal(TerminalId(terminals.len() as u32 - 1))
                })
            });
            rules.push(Rule::new(lefts[left], right.collect()));
        }
        Grammar::new(terminals, nonterminals, rules, NonterminalId(0))
    }

    pub fn start(&self) -> NonterminalId {
        self.start
    }

    pub fn with_start(self, start: NonterminalId) -> Grammar {
        Grammar { start, ..self }
    }

    /// The rules as they are written, which no declaration restricts.
    pub fn without_precedence(&self) -> Grammar {
        let mut plain = self.clone();
        plain.terminals.iter_mut().for_each(|terminal| terminal.precedence = None);
        plain.rules.iter_mut().for_each(|rule| rule.precedence = None);
        plain
    }

    pub fn terminals(&self) -> &[Terminal] {
        &self.terminals
    }

    pub fn nonterminals(&self) -> &[Nonterminal] {
        &self.nonterminals
    }

    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    pub fn terminal_ids(&self) -> impl Iterator<Item = TerminalId> + use<> {
        (0..self.terminals.len() as u32).map(TerminalId)
    }

    pub fn nonterminal_ids(&self) -> impl Iterator<Item = NonterminalId> + use<> {
        (0..self.nonterminals.len() as u32).map(NonterminalId)
    }

    pub fn rule_ids(&self) -> impl Iterator<Item = RuleId> + use<> {
        (0..self.rules.len() as u32).map(RuleId)
    }

    pub fn rules_of(&self, left: NonterminalId) -> &[RuleId] {
        &self.rules_by_left[left.0 as usize]
    }

    pub fn name(&self, symbol: Symbol) -> &str {
        match symbol {
            Symbol::Terminal(id) => &self[id].name,
            Symbol::Nonterminal(id) => &self[id].name,
        }
    }

    /// As in Bison: what `%prec` gave the rule, or else the precedence of its last terminal.
    pub fn precedence_of(&self, rule: RuleId) -> Option<Precedence> {
        let last_terminal = self[rule].right.iter().rev().find_map(|&symbol| match symbol {
            Symbol::Terminal(id) => Some(id),
            Symbol::Nonterminal(_) => None,
        });
        self[rule].precedence.or_else(|| self[last_terminal?].precedence)
    }

    /// The symbols' names with a space between them, or `ε`.
    pub fn spell(&self, symbols: &[Symbol]) -> String {
        let names: Vec<&str> = symbols.iter().map(|&symbol| self.name(symbol)).collect();
        if names.is_empty() { "ε".to_owned() } else { names.join(" ") }
    }

    /// As in `E → E + T`.
    pub fn spell_rule(&self, rule: RuleId) -> String {
        format!("{} → {}", self[self[rule].left].name, self.spell(&self[rule].right))
    }
}

impl Index<TerminalId> for Grammar {
    type Output = Terminal;

    fn index(&self, id: TerminalId) -> &Terminal {
        &self.terminals[id.0 as usize]
    }
}

impl Index<NonterminalId> for Grammar {
    type Output = Nonterminal;

    fn index(&self, id: NonterminalId) -> &Nonterminal {
        &self.nonterminals[id.0 as usize]
    }
}

impl Index<RuleId> for Grammar {
    type Output = Rule;

    fn index(&self, id: RuleId) -> &Rule {
        &self.rules[id.0 as usize]
    }
}

impl Symbol {
    pub fn terminal(self) -> Option<TerminalId> {
        if let Symbol::Terminal(id) = self { Some(id) } else { None }
    }

    pub fn nonterminal(self) -> Option<NonterminalId> {
        if let Symbol::Nonterminal(id) = self { Some(id) } else { None }
    }
}
