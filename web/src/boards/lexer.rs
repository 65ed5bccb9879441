//! The lexer's editor, which shares the Grammar pane with that of a Bison grammar.

use super::{rows, second};
use crate::layout::PaneId;
use crate::model::Model;
use crate::ui::prose;
use protocol::Topic;
use yew::prelude::*;

pub fn lexer(model: &Model) -> Option<Html> {
    // A lexer that keeps the engine from answering must still be there to be mended.
    let is_unread = model.views.source.is_none() && !model.document.lexer.is_empty();
    let view = model.boards.lexer.clone().or_else(|| is_unread.then(Default::default))?;
    let board = model.boards.board(Topic::Lexer);
    Some(html! {
        <div class="lexer">
            <div class="file-head">
                <h3>{"Lexer"}</h3>
                <div class="subtitle">{prose(&board.subtitle)}</div>
            </div>
            {second::of(model, PaneId::Lexer, &model.document.lexer, view)}
            {rows(&board)}
        </div>
    })
}
