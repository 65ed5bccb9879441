//! The boards of the Languages workspace. Only those on screen are worked out.

mod abstraction;
mod ambiguity;
mod attempts;
mod bench;
mod comparison;
mod derivation;
mod kept;
mod link;
mod parsers;
mod second;
mod sentences;
mod styles;
mod test_list;

pub use ambiguity::paging::which_tree;

pub use parsers::{method_key, table_refusal};

use crate::Engine;
use crate::board::{Desk, nothing};
use crate::focus::Focus;
use crate::grammar::GrammarBoard;
use crate::reading::Reading;
use crate::table::recognizer::Recognizer;
use base::Fix;
use bench::Bench;
use link::Link;
use protocol::{Board, BoardsReply, Effect, Errand, Reply, Text, Topic};

/// What boards remember from one answer to the next.
#[derive(Default)]
pub struct LanguageBoards {
    /// Of the answer that is being made.
    link: Link,
    abstraction: abstraction::Abstraction,
    ambiguity: ambiguity::Ambiguity,
    derivations: derivation::Derivations,
    grammar: GrammarBoard,
    attempts: attempts::Attempts,
    parsers: parsers::Parsers,
    styles: styles::Styles,
    sentences: sentences::Sentences,
    tests: test_list::TestList,
    comparison: comparison::GrammarComparison,
}

impl LanguageBoards {
    /// For when the document has changed.
    pub fn forget_reading(&mut self) {
        (self.abstraction, self.attempts, self.styles.fitting) = Default::default();
    }

    /// As the Analysis view has it. `None` for a pest grammar.
    pub fn analysis(&mut self, desk: Desk, reading: &Reading) -> Option<&analysis::Analysis> {
        Some(&self.parsers.study(desk, reading, reading.context_free()?, false).analysis)
    }

    pub fn answer(&mut self, engine: &mut Engine, desk: Desk) -> (Reply, BoardsReply) {
        let mut reply = BoardsReply::default();
        for &topic in &desk.wanted.shown {
            let board = self.board(topic, engine, desk, &mut reply);
            let waiting = |why| Board { rows: nothing(why), ..Board::default() };
            reply.boards.push(Board { topic, ..board.unwrap_or_else(waiting) });
        }
        if let (Some(Errand::Try(text)), Some(reading)) = (desk.errand(), &engine.reading) {
            let span = (0..reading.source.len()).into();
            let fix = Fix { label: String::new(), span, text: text.clone() };
            reply.outcome = Some(Ok(vec![Effect::Edit(Text::Source, fix)]));
        }
        // An errand that no board took must still end.
        let refusal = || Err("That cannot be done with this grammar as it stands.".to_owned());
        reply.outcome = desk.errand().map(|_| reply.outcome.take().unwrap_or_else(refusal));
        let link = std::mem::take(&mut self.link);
        let mut views = engine.views(&link.request(desk.request));
        link.light(&mut views, desk.request);
        engine.reading.iter().for_each(|reading| ambiguity::paging::caption(reading, &mut views));
        (views, reply)
    }

    /// A board that takes the desk's errand puts its outcome in `reply`.
    fn board(
        &mut self,
        topic: Topic,
        engine: &mut Engine,
        desk: Desk,
        reply: &mut BoardsReply,
    ) -> Result<Board, String> {
        let current = engine.grammars.language().filter(|_| !engine.grammars.is_broken());
        match (topic, engine.grammars.shown(), &engine.reading) {
            (Topic::Grammar, Some(grammar), _) => return Ok(self.grammar.board(grammar, desk)),
            (Topic::Lexer, ..) => return Ok(Board::default()),
            (Topic::Grammar | Topic::Source, _, None) => return Ok(Board::default()),
            // These two hold a person's own texts, which stay in sight whatever the grammar is like.
            (Topic::Tests, ..) => {
                return Ok(self.tests.board(desk, current.as_ref(), &mut reply.is_unfinished));
            }
            (Topic::GrammarComparison, ..) => {
                return Ok(self.comparison.board(desk, current.as_ref(), reply));
            }
            _ => {}
        }
        let reading =
            engine.reading.as_ref().ok_or("This appears once the grammar has no errors.")?;
        let focus = Focus::new(reading, desk.request, !engine.grammars.is_broken());
        let (grammar_text, is_current) =
            (engine.grammars.working_text(), !engine.grammars.is_broken());
        let bench = Bench { topic, desk, reading, grammar_text, is_current };
        match topic {
            Topic::Abstraction => self.abstraction.board(bench, &mut self.link),
            Topic::Styles | Topic::Classes => {
                self.styles.board(bench, &mut self.link, &mut reply.outcome)
            }
            Topic::Source => Ok(ambiguity::paging::source_board(reading, desk)),
            Topic::Ambiguity => Ok(self.ambiguity.board(bench, &mut self.link, reply)),
            Topic::Derivation => Ok(self.derivations.board(bench, &mut self.link)),
            Topic::Sentences => self.sentences.board(bench),
            Topic::Attempts => self.attempts.board(bench, &mut self.link),
            Topic::Analysis => Ok(self.parsers.board(bench, &mut self.link, &mut reply.outcome)),
            Topic::Code => {
                let recognizer = Recognizer::new(&mut engine.tables, reading, &focus, desk);
                let outcome = desk.errand().and_then(|errand| recognizer.run_errand(errand));
                reply.outcome = outcome.or(reply.outcome.take());
                Ok(recognizer.board())
            }
            _ => Err("This view is not one of this workspace.".to_owned()),
        }
    }
}
