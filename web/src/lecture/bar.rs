//! Present mode's bar, and the caption under it.

use super::steppers::Direction::{Back, Forward};
use super::{Event, Lecture, Panes, Talk, menus, prose};
use crate::model::Model;
use yew::prelude::*;

const KEYS: &str = "→ or Page Down goes on, and ← or Page Up back. B blanks the screen. \
                    Escape leaves an editor, and then Present mode.";

pub fn view(lecture: &Lecture, talk: &Talk, model: &Model, send: &Callback<Event>) -> Html {
    let Lecture { deck, index, choices, .. } = lecture;
    let scene = &deck.scenes[*index];
    let icon = |name: &'static str, sign: &'static str, event: Event| {
        let onclick = send.reform(move |_| event);
        html! { <button class="quiet" aria-label={name} title={name} {onclick}>{sign}</button> }
    };
    let (label, covered) = match model.layout.covered.is_empty() {
        true => ("Cover", model.coverable_panes()),
        false => ("Reveal", Panes::default()),
    };
    let credit = match &deck.lesson {
        Some((lesson, _)) => lesson.credit(),
        None => scene.example.map_or("", |example| example.credit).to_owned(),
    };
    let more = html! {
        <>
            <hr />
            if deck.lesson.is_some() || scene.example.is_some() {
                {menus::option("The thing to try", choices.has_task, Event::ShowTask, send)}
            }
            if deck.lesson.is_some() {
                {menus::option("The explanation", choices.has_prose, Event::ShowProse, send)}
            } else {
                {menus::option("Cover each example at first", choices.covers_each, Event::CoverEach, send)}
            }
            <p class="about">{KEYS}</p>
        </>
    };
    let place = format!("{}/{} {}", index + 1, deck.scenes.len(), scene.title);
    html! {
        <>
            <header class="present-bar lecture-home" aria-label="Present mode" tabindex="-1">
                <h1>{"Parsescope"}</h1>
                {icon("Previous", "←", Event::Press(Back))}
                {icon("Next", "→", Event::Press(Forward))}
                {menus::scenes(lecture, html! { <span class="clipped" aria-live="polite">{place}</span> }, send)}
                <p class="credit clipped">{credit}</p>
                {menus::panes(model, Some(more), send)}
                <button class="quiet" onclick={send.reform(move |_| Event::Cover(covered))}>{label}</button>
                {menus::reset(send)}
                {icon("Smaller type", "A−", Event::Resize(-1))}
                {icon("Larger type", "A+", Event::Resize(1))}
                <button class="quiet" onclick={send.reform(|_| Event::Leave)}>{"Leave"}</button>
                if talk.is_blank {
                    <button class="blank" aria-label="Show the screen again" onclick={send.reform(|_| Event::Blank)} />
                }
            </header>
            {caption(lecture, send)}
        </>
    }
}

fn caption(Lecture { deck, index, choices, .. }: &Lecture, send: &Callback<Event>) -> Html {
    let step = deck.lesson.as_ref().map(|(lesson, _)| &lesson.steps[*index]);
    let explanation = step.map(|step| &step.prose).filter(|it| choices.has_prose && !it.is_empty());
    let task = match (step, deck.scenes[*index].example) {
        (Some(step), _) if !step.task.is_empty() => Some(prose::view(&step.task, deck, send)),
        (_, Some(example)) => Some(html! { <p>{"Try: "}{crate::ui::prose(example.tip)}</p> }),
        _ => None,
    };
    let task = task.filter(|_| choices.has_task);
    html! {
        if task.is_some() || explanation.is_some() {
            <aside class="present-caption lesson-text" aria-label="Lesson" tabindex="0">
                {explanation.map(|it| prose::view(it, deck, send))}
                {task}
            </aside>
        }
    }
}
