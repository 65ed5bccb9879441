//! A lesson's step, beside the panes or above them.

use super::{Event, Lecture, menus, prose};
use crate::model::Model;
use crate::ui::{Relay, aria};
use yew::prelude::*;

pub fn view(lecture: &Lecture, model: &Model, send: &Callback<Event>) -> Html {
    let Lecture { deck, index, .. } = lecture;
    let Some((lesson, _)) = &deck.lesson else { return Html::default() };
    let (step, count) = (&lesson.steps[*index], lesson.steps.len());
    // A button that was really disabled at the end would lose the keyboard's focus.
    let go = |label: &'static str, class: &'static str, to: Option<usize>| {
        let onclick = send.relay(move |_| to.map(Event::GoTo));
        html! { <button {class} aria-disabled={aria(to.is_none())} {onclick}>{label}</button> }
    };
    // With a key, each step's text is scrolled to its top.
    let text = html! {
        <div key={*index} class="lesson-text" role="group" aria-label="Explanation" tabindex="0">
            if *index == 0 {
                <div class="preface">{prose::view(&lesson.preface, deck, send)}</div>
            }
            {prose::view(&step.prose, deck, send)}
            if !step.task.is_empty() {
                <div class="task">{prose::view(&step.task, deck, send)}</div>
            }
            if *index > 0 {
                <p class="preface">{lesson.credit()}</p>
            }
        </div>
    };
    html! {
        <aside class="lesson" aria-label="Lesson">
            <div class="lesson-head">
                <p class="clipped">{&lesson.title}</p>
                if !model.layout.is_narrow {
                    {menus::panes(model, None, send)}
                }
                <button class="icon" aria-label="Close the lesson" onclick={send.reform(|_| Event::Leave)}>
                    {"×"}
                </button>
            </div>
            <h2 class="lecture-home" tabindex="-1" aria-live="polite">{&step.title}</h2>
            <>{for [text]}</>
            <div class="lesson-foot">
                {go("Back", "button", index.checked_sub(1))}
                {menus::scenes(lecture, format!("Step {} of {count}", index + 1).into(), send)}
                {menus::reset(send)}
                {go("Next", "button primary", Some(index + 1).filter(|&next| next < count))}
            </div>
        </aside>
    }
}
