//! The boards of the Languages workspace. Only those on screen are worked out.

use crate::Engine;
use crate::board::{Desk, nothing};
use crate::focus::Focus;
use crate::table::recognizer::Recognizer;
use protocol::{Board, BoardsReply, Topic};

/// What boards remember from one answer to the next.
#[derive(Default)]
pub struct LanguageBoards {}

impl LanguageBoards {
    pub fn answer(&mut self, engine: &mut Engine, desk: Desk) -> BoardsReply {
        let mut reply = BoardsReply::default();
        for &topic in &desk.wanted.shown {
            let board = self.board(topic, engine, desk, &mut reply);
            let waiting = |why| Board { rows: nothing(why), ..Board::default() };
            reply.boards.push(Board { topic, ..board.unwrap_or_else(waiting) });
        }
        // An errand that no board took must still end.
        let refusal = || Err("That cannot be done with this grammar as it stands.".to_owned());
        reply.outcome = desk.errand().map(|_| reply.outcome.take().unwrap_or_else(refusal));
        reply
    }

    /// A board that takes the desk's errand puts its outcome in `reply`.
    fn board(
        &mut self,
        topic: Topic,
        engine: &mut Engine,
        desk: Desk,
        reply: &mut BoardsReply,
    ) -> Result<Board, String> {
        let reading =
            engine.reading.as_ref().ok_or("This appears once the grammar has no errors.")?;
        let focus = Focus::new(reading, desk.request, !engine.grammars.is_broken());
        match topic {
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
