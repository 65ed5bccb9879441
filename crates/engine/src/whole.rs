//! The engine for every document, boards included.

use crate::Engine;
use crate::board::{Desk, Layouts, nothing};
use crate::focus::Focus;
use crate::regular::Regular;
use crate::table::recognizer;
use protocol::{Board, BoardsReply, BoardsRequest, Document, Reply, Request, Topic};

#[derive(Default)]
pub struct WholeEngine {
    languages: Engine,
    regular: Regular,
    /// Without its source, which the workspace's own engine holds.
    document: Document,
    layouts: Layouts,
    sent: Vec<Board>,
}

impl WholeEngine {
    /// The views and boards that differ from those in earlier answers.
    pub fn answer(&mut self, mut request: Request, wanted: &BoardsRequest) -> (Reply, BoardsReply) {
        if let Some(mut revision) = request.revision.take() {
            let source = std::mem::take(&mut revision.document.source);
            self.document = revision.document.clone();
            revision.document.source = source;
            match self.document.is_regular() {
                true => self.regular.revise(revision),
                false => self.languages.revise(revision),
            }
        }
        let desk =
            Desk { document: &self.document, request: &request, wanted, layouts: &self.layouts };
        let (views, mut reply) = match self.document.is_regular() {
            true => self.regular.views(desk),
            false => (self.languages.views(&request), self.languages.boards(desk)),
        };
        reply.boards.retain(|board| !self.sent.contains(board));
        self.sent.retain(|old| reply.boards.iter().all(|new| new.topic != old.topic));
        self.sent.extend(reply.boards.iter().cloned());
        (self.languages.news(views), reply)
    }
}

impl Engine {
    /// The boards of the Languages workspace.
    fn boards(&mut self, desk: Desk) -> BoardsReply {
        let mut reply = BoardsReply::default();
        let Some(reading) = &self.reading else {
            let nothing = |&topic| Board {
                topic,
                rows: nothing("This appears once the grammar has no errors."),
                ..Board::default()
            };
            return BoardsReply {
                boards: desk.wanted.shown.iter().map(nothing).collect(),
                ..reply
            };
        };
        if desk.wanted.shown.contains(&Topic::Code) {
            let focus = Focus::new(reading, desk.request, !self.grammars.is_broken());
            let recognizer = recognizer::Recognizer::new(&mut self.tables, reading, &focus, desk);
            reply.boards.push(recognizer.board());
            reply.outcome = desk.errand().map(|errand| recognizer.run_errand(errand));
        }
        reply
    }
}
