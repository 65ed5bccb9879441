//! The controls that a lesson and Present mode share.

use super::{Event, Lecture};
use crate::layout::PaneId;
use crate::model::Model;
use crate::ui::{Menu, toggle};
use yew::prelude::*;

pub fn scenes(lecture: &Lecture, label: Html, send: &Callback<Event>) -> Html {
    html! {
        <Menu class="quiet drop scenes" {label}>
            for (index, scene) in lecture.deck.scenes.iter().enumerate() {
                <button
                    class="item"
                    aria-current={(index == lecture.index).then_some("true")}
                    onclick={send.reform(move |_| Event::GoTo(index))}
                >
                    {format!("{}. {}", index + 1, scene.title)}
                </button>
            }
            <button class="item about" onclick={send.reform(|_| Event::CopyLink)}>
                {"Copy a link to this place"}
            </button>
        </Menu>
    }
}

/// `more` is Present mode's part, which can cover them too.
pub fn panes(model: &Model, more: Option<Html>, send: &Callback<Event>) -> Html {
    let (layout, choices) = (&model.layout, model.pane_choices());
    let is_shown = |pane| layout.is_narrow || !layout.left_out.has(pane);
    let is_alone = choices.iter().filter(|it| is_shown(it.0)).count() == 1;
    let row = |(pane, title): &(PaneId, String)| {
        let (pane, is_on) = (*pane, is_shown(*pane));
        let (covered, is_covered) = (layout.covered, layout.covered.has(pane));
        let cover = send.reform(move |_| Event::Cover(covered.with(pane, !is_covered)));
        let name = format!("Cover {}", if pane.has_verdict() { "the verdict" } else { title });
        html! {
            <div class="pane-choice">
                <label class="option">
                    <input
                        type="checkbox"
                        checked={is_on}
                        disabled={layout.is_narrow || (is_on && is_alone)}
                        onchange={send.reform(move |_| Event::Show(pane, !is_on))}
                    />
                    {title}
                </label>
                if more.is_some() && model.coverable_panes().has(pane) {
                    <label class="option">
                        <input type="checkbox" aria-label={name} checked={is_covered} onchange={cover} />
                        {"Cover"}
                    </label>
                }
            </div>
        }
    };
    html! {
        <Menu class="quiet drop" label={html! {"Panes"}}>
            {for choices.iter().map(row)}
            {more.clone()}
        </Menu>
    }
}

pub fn option(label: &str, is_on: bool, event: fn(bool) -> Event, send: &Callback<Event>) -> Html {
    toggle(label, is_on, send.reform(move |_| event(!is_on)))
}

pub fn reset(send: &Callback<Event>) -> Html {
    html! { <button class="quiet" onclick={send.reform(|_| Event::Reset)}>{"Reset"}</button> }
}
