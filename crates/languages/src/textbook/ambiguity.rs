//! The search for a shortest sentence with two trees, and its answer in words.

use super::ContextFree;
use base::Budget;
use base::words::{counted, visible};
use cfg::{Progress, Symbol};

pub struct AmbiguitySearch {
    search: cfg::AmbiguitySearch,
    longest: u32,
}

/// How far the search has come.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ambiguity {
    /// [`ContextFree::text_of`] makes a source of it.
    Found(Vec<Symbol>),
    /// No sentence under this length has two trees. `is_over` if the search cannot go on.
    NoneFound { shorter_than: u32, is_over: bool },
}

impl AmbiguitySearch {
    pub fn new(language: &ContextFree, longest: u32) -> AmbiguitySearch {
        AmbiguitySearch { search: cfg::AmbiguitySearch::new(language.parser(), longest), longest }
    }

    /// Goes on for one slice of work.
    pub fn advance(&mut self, budget: &mut Budget) -> Ambiguity {
        let (shorter_than, is_over) = match self.search.advance(budget) {
            Progress::Found(ids) => {
                return Ambiguity::Found(ids.into_iter().map(Symbol::Terminal).collect());
            }
            Progress::Paused { shorter_than } => (shorter_than, false),
            Progress::Full { shorter_than } => (shorter_than, true),
            Progress::NotFound => (self.longest.saturating_add(1), true),
        };
        Ambiguity::NoneFound { shorter_than, is_over }
    }
}

impl Ambiguity {
    pub fn wording(&self, language: &ContextFree) -> String {
        match self {
            Ambiguity::Found(sentence) if sentence.is_empty() => {
                "Ambiguous: the empty string has more than one tree.".to_owned()
            }
            Ambiguity::Found(sentence) => format!(
                "Ambiguous: `{}` has more than one tree, and no shorter sentence has.",
                visible(&language.grammar().spell(sentence))
            ),
            Ambiguity::NoneFound { shorter_than: 0, .. } => {
                "No sentence was tried before the search reached its limit.".to_owned()
            }
            Ambiguity::NoneFound { shorter_than, .. } => {
                let length = *shorter_than as usize - 1;
                format!(
                    "None up to length {length}: no sentence of at most {} has two trees. That is no proof that the grammar is unambiguous.",
                    counted(length, "token")
                )
            }
        }
    }
}
