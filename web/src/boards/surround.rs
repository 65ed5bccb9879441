//! The parts of a board that go round the editors of the Languages workspace.

use super::act;
use super::blocks::Rows;
use super::controls::{in_line, in_menu};
use crate::model::{Action, Errands};
use protocol::{Board, Effect, Topic};
use std::rc::Rc;
use yew::prelude::*;

pub fn rows(board: &Rc<Board>) -> Html {
    html! { <Rows board={board.clone()} errands={Errands::default()} opening={0} /> }
}

pub fn options(board: &Board, dispatch: &Callback<Action>) -> Html {
    in_menu(&board.options, dispatch)
}

pub fn tools(board: &Board, dispatch: &Callback<Action>) -> Html {
    html! {
        if !board.tools.is_empty() {
            <div class="controls conditions">{in_line(&board.tools, dispatch)}</div>
        }
    }
}

/// The number of trees, if there are several. It leads to them.
pub fn tree_count(board: &Board, dispatch: &Callback<Action>) -> Option<Html> {
    let (count, _) = board.status.as_ref()?;
    let onclick = dispatch.reform(|_| act(vec![Effect::Show(Topic::Ambiguity)]));
    Some(html! { <button class="tree-count" {onclick}>{count}</button> })
}
