//! Compares a grammar with another, or with a regular language, up to a length.
//!
//! Two grammars are compared token by token. An expression or an automaton reads characters, so
//! against one, each terminal is spelt out and a sentence is written with no spaces.

mod words;

use super::{ContextFree, too_much_to_prepare};
use automata::{CharSet, Dfa, State};
use base::words::{counted, list, quoted};
use base::{Budget, Diagnostic, Span, limits};
use cfg::{Grammar, Progress, Rule, Side, Symbol, Terminal, TerminalId};
use std::collections::BTreeSet;

/// The most terminals that a note lists.
const TERMINALS_LISTED: usize = 6;

pub struct Comparison {
    search: cfg::Comparison,
    longest: u32,
    /// Whether the search is through characters.
    is_spelt: bool,
    /// For each side, the terminals that the other lacks.
    unshared: [Vec<String>; 2],
    /// A sentence on each terminal that is compared as several.
    notes: Vec<String>,
}

/// How far a comparison has come.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Compared {
    /// A shortest sentence of just one side, and the first of those in code-point order.
    Different { sentence: String, only_in: Side },
    /// No difference among the sentences under this length. `is_over` if the search cannot go on.
    Alike { shorter_than: u32, is_over: bool },
}

/// For each terminal of a grammar, the words that it is compared as.
type Words = Vec<Vec<String>>;

impl Comparison {
    /// Terminals are matched by name, or by what they match: `id` with `identifier`, and `ab` with `a b`.
    pub fn of_grammars(sides: [&ContextFree; 2], longest: u32) -> Result<Comparison, Diagnostic> {
        let [first, second] = sides;
        let words = [first.words_beside(second, false), second.words_beside(first, true)];
        let [ones, others] =
            [0, 1].map(|side| BTreeSet::from_iter(words[side].iter().flatten().cloned()));
        let alphabet = Vec::from_iter(ones.union(&others).map(String::as_str));
        let grammars =
            [0, 1].map(|side| rewritten(&sides[side].typed_grammar(), &words[side], &alphabet));
        let split = [0, 1]
            .into_iter()
            .flat_map(|side| sides[side].grammar().terminals().iter().zip(&words[side]));
        let note = |(terminal, words): (&Terminal, &Vec<String>)| {
            (words.len() > 1).then(|| {
                format!(
                    "The terminal {} is compared as {}.",
                    quoted(&terminal.name),
                    quoted(&words.join(" "))
                )
            })
        };
        let notes = split.filter_map(note).take(TERMINALS_LISTED).collect();
        let unshared =
            [(&ones, &others), (&others, &ones)].map(|(a, b)| a.difference(b).cloned().collect());
        Ok(Comparison {
            search: search(&grammars, longest)?,
            longest,
            is_spelt: false,
            unshared,
            notes,
        })
    }

    /// The grammar is on `side`. An error is placed in its text.
    pub fn with_regular(
        grammar: &ContextFree,
        side: Side,
        dfa: &Dfa,
        longest: u32,
    ) -> Result<Comparison, Diagnostic> {
        let words: Words = grammar
            .grammar()
            .terminal_ids()
            .map(|id| match grammar.generated().is_some_and(|it| it.file.error == Some(id)) {
                true => Ok(Vec::new()),
                false => grammar.characters(id, dfa),
            })
            .collect::<Result<_, _>>()?;
        let mut chars = BTreeSet::from_iter(words.iter().flatten().flat_map(|word| word.chars()));
        // The automaton treats alike the characters of a class, so one that the grammar lacks stands for all.
        let own = CharSet::from_ranges(chars.iter().map(|&c| (c, c)));
        chars.extend(
            dfa.alphabet().classes().iter().filter_map(|class| class.difference(&own).example()),
        );
        let chars = Vec::from_iter(chars);
        let names = Vec::from_iter(chars.iter().map(char::to_string));
        let alphabet = Vec::from_iter(names.iter().map(String::as_str));
        if dfa.state_count() * chars.len() > limits::TABLE_CELLS {
            return Err(automata::TooLarge::TableCells.diagnostic(Span::at(0)));
        }
        let is_final = Vec::from_iter(dfa.states().map(|state| dfa.accepts(state).is_some()));
        let next = |state: usize, symbol: usize| {
            dfa.read(State(state as u32), chars[symbol]).map(State::index)
        };
        let mut grammars = [
            rewritten(&grammar.typed_grammar(), &words, &alphabet),
            cfg::grammar_of_automaton(&alphabet, &is_final, next),
        ];
        if side == Side::Second {
            grammars.reverse();
        }
        Ok(Comparison {
            search: search(&grammars, longest)?,
            longest,
            is_spelt: true,
            unshared: Default::default(),
            notes: Vec::new(),
        })
    }

    /// Goes on for one slice of work.
    pub fn advance(&mut self, budget: &mut Budget) -> Compared {
        match self.search.advance(budget) {
            Progress::Found(cfg::Counterexample { sentence, only_in }) => Compared::Different {
                sentence: sentence.join(if self.is_spelt { "" } else { " " }),
                only_in,
            },
            Progress::Paused { shorter_than } => Compared::Alike { shorter_than, is_over: false },
            Progress::Full { shorter_than } => Compared::Alike { shorter_than, is_over: true },
            Progress::NotFound => {
                Compared::Alike { shorter_than: self.longest.saturating_add(1), is_over: true }
            }
        }
    }

    /// `titles` name the two sides.
    pub fn wording(&self, compared: &Compared, titles: [&str; 2]) -> String {
        [&[self.verdict(compared, titles)], &self.notes[..]].concat().join(" ")
    }

    fn verdict(&self, compared: &Compared, titles: [&str; 2]) -> String {
        let unit = if self.is_spelt { "character" } else { "token" };
        let (sentence, only_in) = match compared {
            Compared::Different { sentence, only_in } => (sentence, *only_in),
            Compared::Alike { shorter_than: 0, .. } => {
                return "No sentence was compared before the search reached its limit.".to_owned();
            }
            Compared::Alike { shorter_than, .. } => {
                let length = *shorter_than as usize - 1;
                return format!(
                    "No difference up to length {length}: they have the same sentences of at most {}. That is no proof that they are equal.",
                    counted(length, unit)
                );
            }
        };
        let (has, lacks) = if only_in == Side::First { (0, 1) } else { (1, 0) };
        let shown = if sentence.is_empty() {
            "the empty string".to_owned()
        } else {
            format!("`{}`", base::words::visible(sentence))
        };
        let mut wording = format!(
            "They differ: {shown} is in the language of {}, but not of {}. No shorter sentence tells them apart.",
            titles[has], titles[lacks]
        );
        let unshared =
            self.unshared[has].iter().filter(|name| sentence.split(' ').any(|word| word == *name));
        let unshared = Vec::from_iter(unshared.take(TERMINALS_LISTED).map(|name| quoted(name)));
        if !unshared.is_empty() {
            wording +=
                &format!(" There is no terminal {} in {}.", list(&unshared, "or"), titles[lacks]);
        }
        wording
    }
}

fn search(grammars: &[Grammar; 2], longest: u32) -> Result<cfg::Comparison, Diagnostic> {
    let prepare = |grammar| {
        cfg::Parser::new(grammar, &mut Budget::new(limits::PREPARATION_WORK))
            .map_err(|_| too_much_to_prepare())
    };
    Ok(cfg::Comparison::new(&prepare(&grammars[0])?, &prepare(&grammars[1])?, longest))
}

/// The same grammar over `alphabet`, which is sorted. A terminal with a precedence must be one word.
fn rewritten(grammar: &Grammar, words: &Words, alphabet: &[&str]) -> Grammar {
    let mut terminals = Vec::from_iter(
        alphabet.iter().map(|&name| Terminal { name: name.to_owned(), precedence: None }),
    );
    let place = |word: &String| alphabet.partition_point(|name| *name < word.as_str());
    for (terminal, words) in grammar
        .terminals()
        .iter()
        .zip(words)
        .filter(|it| it.0.precedence.is_some() && !it.1.is_empty())
    {
        terminals[place(&words[0])].precedence = terminal.precedence;
    }
    let rules = grammar.rule_ids().map(|id| {
        let mut right = Vec::new();
        for &symbol in &grammar[id].right {
            match symbol {
                Symbol::Terminal(id) => right.extend(
                    words[id.0 as usize]
                        .iter()
                        .map(|word| Symbol::Terminal(TerminalId(place(word) as u32))),
                ),
                Symbol::Nonterminal(_) => right.push(symbol),
            }
        }
        Rule { precedence: grammar.precedence_of(id), ..Rule::new(grammar[id].left, right) }
    });
    Grammar::new(terminals, grammar.nonterminals().to_vec(), rules.collect(), grammar.start())
}
