//! What each kind of token matches, as regular expressions, and their tables.
//!
//! The kinds are numbered as in the vocabulary: the terminals, the `%skip` patterns, then whitespace.

use crate::repaired::WHITESPACE;
use automata::{
    CharSet, Definition, Dfa, Expr, ExprId, Log, NamedDfa, Pattern, Regex, Row, State, Subsets,
    TooLarge, thompson_of_tokens,
};
use base::syntax::{Category, SymbolId};
use base::{Budget, OverBudget, Span, limits};
use notation::TextbookGrammar;

/// The terminals that stand for a class of words. If a grammar has several of one class, the
/// earliest here takes it: beside `num`, `integer` is the name of a type.
const NAMES: [&str; 3] = ["id", "ident", "identifier"];
const NUMBERS: [&str; 3] = ["num", "number", "integer"];

pub struct Lexicon {
    pub regex: Regex,
    pub kinds: Vec<Kind>,
}

pub struct Kind {
    pub name: String,
    /// The expression of its own spelling, which wins a tie.
    spelling: Option<ExprId>,
    pattern: Option<ExprId>,
    /// Of two patterns that match one text, the lower wins: the grammar's own, as they are written.
    rank: u32,
    /// For `id` and `num`.
    pub class: Option<Category>,
}

impl Kind {
    pub fn is_spelt(&self, text: &str) -> bool {
        self.spelling.is_some() && self.name == text
    }
}

impl Lexicon {
    pub fn new(definition: &TextbookGrammar) -> Lexicon {
        let mut lexicon = Lexicon::of_spellings(definition);
        lexicon.give_classes(definition.grammar.terminals().len());
        lexicon
    }

    /// Without the classes of words that `id` and `num` stand for.
    pub fn of_spellings(definition: &TextbookGrammar) -> Lexicon {
        let mut lexicon = Lexicon { regex: definition.regex.clone(), kinds: Vec::new() };
        let of_pattern = |name: &str, root: ExprId, rank: u32| Kind {
            name: name.to_owned(),
            spelling: None,
            pattern: Some(root),
            rank,
            class: None,
        };
        for (terminal, pattern) in definition.grammar.terminals().iter().zip(&definition.patterns) {
            let kind = match pattern {
                Some(pattern) => of_pattern(&terminal.name, pattern.root, pattern.span.start),
                None => Kind {
                    name: terminal.name.clone(),
                    spelling: Some(lexicon.literal(&terminal.name)),
                    pattern: None,
                    rank: u32::MAX,
                    class: None,
                },
            };
            lexicon.kinds.push(kind);
        }
        lexicon.kinds.extend(
            definition.skipped.iter().map(|it| of_pattern(&it.text, it.root, it.span.start)),
        );
        let space = lexicon.class("space", &[('\t', '\r'), (' ', ' ')]);
        lexicon.kinds.push(of_pattern(WHITESPACE, space, u32::MAX));
        lexicon
    }

    fn give_classes(&mut self, terminals: usize) {
        let find = |names: [&str; 3]| {
            let is =
                |kind: &Kind, name| kind.pattern.is_none() && kind.name.eq_ignore_ascii_case(name);
            names
                .into_iter()
                .find_map(|name| self.kinds[..terminals].iter().position(|kind| is(kind, name)))
        };
        let (name, number) = (find(NAMES), find(NUMBERS));
        if name.is_none() && number.is_none() {
            return;
        }
        let digit = self.class("digit", &[('0', '9')]);
        if let Some(index) = name {
            let letter = self.class("letter", &[('A', 'Z'), ('_', '_'), ('a', 'z')]);
            let either = self.add(Expr::Union(letter, digit));
            let rest = self.add(Expr::Star(either));
            self.kinds[index].pattern = Some(self.add(Expr::Concat(letter, rest)));
            self.kinds[index].class = Some(Category::Name);
        }
        if let Some(index) = number {
            let mut pattern = self.add(Expr::Plus(digit));
            // `real → integer . integer` spells the fraction itself.
            let spells_fraction = self.kinds[index].name.eq_ignore_ascii_case("integer")
                && self.kinds.iter().any(|kind| kind.name == ".");
            if !spells_fraction {
                let point = self.literal(".");
                let fraction = self.add(Expr::Concat(point, pattern));
                let optional = self.add(Expr::Optional(fraction));
                pattern = self.add(Expr::Concat(pattern, optional));
            }
            self.kinds[index].pattern = Some(pattern);
            self.kinds[index].class = Some(Category::Number);
        }
    }

    fn add(&mut self, expr: Expr) -> ExprId {
        self.regex.add(expr, Span::default())
    }

    fn class(&mut self, name: &str, ranges: &[(char, char)]) -> ExprId {
        self.add(Expr::class(CharSet::from_ranges(ranges.iter().copied()), name))
    }

    fn literal(&mut self, text: &str) -> ExprId {
        let chars =
            Vec::from_iter(text.chars().map(|c| self.add(Expr::class(CharSet::single(c), c))));
        let joined = chars.into_iter().reduce(|left, right| self.add(Expr::Concat(left, right)));
        joined.unwrap_or_else(|| self.add(Expr::Nothing))
    }

    /// The only text that a kind matches, if there is just one.
    pub fn fixed_text(&self, kind: &Kind) -> Option<String> {
        let mut pending = vec![kind.pattern.or(kind.spelling)?];
        let mut text = String::new();
        while let Some(id) = pending.pop() {
            match &self.regex[id] {
                Expr::Class(label) => text.push(label.set.only()?),
                Expr::Concat(left, right) => pending.extend([*right, *left]),
                _ => return None,
            }
        }
        Some(text)
    }

    /// The expressions of the kinds at `indices`, each with its index. The earlier wins a tie.
    pub fn in_order(&self, indices: std::ops::Range<usize>) -> Vec<(usize, ExprId)> {
        let mut entries: Vec<(Option<u32>, usize, ExprId)> = Vec::new();
        for (index, kind) in indices.clone().zip(&self.kinds[indices]) {
            entries.extend(kind.spelling.map(|root| (None, index, root)));
            entries.extend(kind.pattern.map(|root| (Some(kind.rank), index, root)));
        }
        entries.sort_unstable();
        entries.into_iter().map(|(_, index, root)| (index, root)).collect()
    }

    /// The DFA for longest match among the kinds at `indices`. Its patterns are those indices.
    pub fn dfa(&self, indices: std::ops::Range<usize>) -> Result<Dfa, TooLarge> {
        let entries = self.in_order(indices);
        let token = |&(_, body): &(usize, ExprId)| Definition {
            name: String::new(),
            span: Span::default(),
            body,
        };
        let tokens = Vec::from_iter(entries.iter().map(token));
        let nfa = thompson_of_tokens(&self.regex, &tokens, &mut Log::off())?;
        let dfa = Subsets::of(&nfa, &mut Log::off())?.dfa.dfa;
        let row = |&state: &State, _: &mut Budget| {
            let accepts =
                dfa.accepts(state).map(|entry| Pattern(entries[entry.0 as usize].0 as u32));
            Ok::<_, OverBudget>(Row { accepts, moves: dfa.row(state).to_vec() })
        };
        Ok(Dfa::explore(
            dfa.alphabet().clone(),
            State::START,
            &mut Budget::new(limits::TABLE_WORK),
            row,
        )?)
    }

    /// `None` for a symbol that is no kind of token.
    pub fn token_table(&self, symbol: SymbolId) -> Option<Result<NamedDfa, TooLarge>> {
        let index = usize::from(symbol.0);
        let kind = self.kinds.get(index)?;
        let table = self.dfa(index..index + 1).and_then(|dfa| {
            let budget = &mut Budget::new(limits::TABLE_WORK);
            // Alone, it is the first pattern.
            self.named(&Dfa::scanner(&[dfa], budget)?, vec![kind.name.clone()])
        });
        Some(table)
    }

    pub fn scanner_table(&self, dfa: &Dfa) -> Result<NamedDfa, TooLarge> {
        self.named(dfa, self.kinds.iter().map(|kind| kind.name.clone()).collect())
    }

    fn named(&self, dfa: &Dfa, tokens: Vec<String>) -> Result<NamedDfa, TooLarge> {
        let budget = &mut Budget::new(limits::TABLE_WORK);
        let minimal = dfa.minimised(budget)?;
        Ok(NamedDfa::new(&minimal, self.regex.class_names(), tokens, Vec::new(), budget)?)
    }
}
