//! The shortest sentences, and a shortest one with two trees.

use super::Study;
use base::words::visible;
use base::{Budget, limits};
use cfg::{Symbol, TerminalId};
use languages::{Ambiguity, AmbiguitySearch};
use std::io;

impl Study<'_> {
    pub fn sentences(&mut self, most: usize) -> io::Result<()> {
        let budget = &mut Budget::new(limits::SEARCH_WORK);
        let found = cfg::shortest_sentences(self.language.parser(), most, budget);
        let joined = |ids: &Vec<TerminalId>| self.joined(ids.iter().copied().map(Symbol::Terminal));
        let sentences = Vec::from_iter(found.shortest.iter().map(joined));
        self.report.field_if_json("sentences", &sentences)?;
        self.report.field_if_json("all_sentences", &found.is_all)?;
        let heading = match (sentences.len(), found.is_all) {
            (0, true) => "The language is empty.",
            (0, false) => "No sentence was found within the limit.",
            (_, true) => "All its sentences:",
            (count, false) if count < most => "The shortest sentences, as far as the limit allows:",
            (_, false) => "The shortest sentences:",
        };
        let line = |it: &String| {
            format!("\n  {}", if it.is_empty() { "ε".to_owned() } else { visible(it) })
        };
        self.report
            .paragraph(&(heading.to_owned() + &String::from_iter(sentences.iter().map(line))))
    }

    pub fn ambiguity(&mut self, longest: u32) -> io::Result<()> {
        let proof = self.analysis.proof_of_unambiguity();
        let (sentence, length, message) = match proof {
            Some(method) => (None, None, method.proof_in_words()),
            None => {
                let budget = &mut Budget::new(limits::SEARCH_WORK);
                let answer = AmbiguitySearch::new(self.language, longest).advance(budget);
                let message = answer.wording(self.language);
                match answer {
                    Ambiguity::Found(sentence) => (Some(self.joined(sentence)), None, message),
                    Ambiguity::NoneFound { shorter_than, .. } => {
                        (None, shorter_than.checked_sub(1), message)
                    }
                }
            }
        };
        self.report.field_if_json("ambiguous_input", &sentence)?;
        self.report.field_if_json("unambiguous_by", &proof.map(|method| method.name()))?;
        self.report.field_if_json("length", &length)?;
        self.report.field_if_json("message", &message)?;
        self.report.paragraph(&message)
    }

    fn joined(&self, symbols: impl IntoIterator<Item = Symbol>) -> String {
        Vec::from_iter(symbols.into_iter().map(|it| self.language.grammar().name(it))).join(" ")
    }
}
