//! Text in pieces, each of which may select something or do something.

use super::{act, look_class};
use crate::model::Action;
use protocol::Piece;
use yew::prelude::*;

pub fn pieces(pieces: &[Piece], dispatch: &Callback<Action>) -> Html {
    pieces.iter().map(|it| piece(it, dispatch)).collect()
}

/// Its events stop with it, or the cell that it is in would take them too.
fn piece(piece: &Piece, dispatch: &Callback<Action>) -> Html {
    let Piece { text, look, is_underlined, target, effects, tip } = piece.clone();
    let is_button = !effects.is_empty();
    let is_live = is_button || target.is_some();
    let class = classes!(
        "piece",
        look_class(look),
        is_underlined.then_some("is-underlined"),
        is_live.then_some("selects")
    );
    let onclick = is_live.then(|| {
        dispatch.reform(move |event: MouseEvent| {
            event.stop_propagation();
            target.filter(|_| !is_button).map_or_else(|| act(effects.clone()), Action::Select)
        })
    });
    let onmousemove = target.map(|_| {
        dispatch.reform(move |event: MouseEvent| {
            event.stop_propagation();
            Action::Hover(target)
        })
    });
    let onmouseleave = target.map(|_| dispatch.reform(|_| Action::Hover(None)));
    let onkeydown = is_button.then_some(Callback::from(|event: KeyboardEvent| {
        if matches!(event.key().as_str(), "Enter" | " ") {
            event.stop_propagation();
        }
    }));
    html! {
        <@{if is_button { "button" } else { "span" }}
            {class}
            title={(!tip.is_empty()).then_some(tip)}
            {onclick}
            {onmousemove}
            {onmouseleave}
            {onkeydown}
        >
            {text}
        </@>
    }
}
