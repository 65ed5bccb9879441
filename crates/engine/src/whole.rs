//! The engine for every document, boards included.

use crate::Engine;
use crate::board::{Desk, Layouts};
use crate::grammar::BisonFiles;
use crate::language_boards::LanguageBoards;
use crate::regular::Regular;
use protocol::{Board, BoardsReply, BoardsRequest, Document, Reply, Request};

#[derive(Default)]
pub struct WholeEngine {
    languages: Engine,
    language_boards: LanguageBoards,
    bison_files: BisonFiles,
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
            self.language_boards.forget_reading();
            match self.document.is_regular() {
                true => self.regular.revise(revision),
                false => {
                    self.languages.grammars.lexer = self.bison_files.revise(&revision);
                    self.languages.revise(revision)
                }
            }
        }
        let desk =
            Desk { document: &self.document, request: &request, wanted, layouts: &self.layouts };
        let (views, mut reply) = match self.document.is_regular() {
            true => self.regular.views(desk),
            false => self.language_boards.answer(&mut self.languages, desk),
        };
        reply.boards.retain(|board| !self.sent.contains(board));
        self.sent.retain(|old| reply.boards.iter().all(|new| new.topic != old.topic));
        self.sent.extend(reply.boards.iter().cloned());
        (self.languages.news(views), reply)
    }
}
