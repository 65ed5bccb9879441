//! Every example of both workspaces, by topic; and the Examples menu that leads here.

use super::Kind;
use crate::app::Command;
use crate::ui::{Dialog, prose, use_command};
use base::words::counted;
use gallery::Example;
use web_sys::HtmlInputElement;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct MenuProps {
    pub is_regular: bool,
}

#[component]
pub fn ExamplesMenu(&MenuProps { is_regular }: &MenuProps) -> Html {
    let command = use_command();
    let browse = |topic| command.reform(move |_| Command::OpenDialog(Kind::Gallery(topic)));
    let lesson = |(name, text): (&'static str, &str)| {
        let lesson = lesson::read(text).ok()?;
        let onclick = command.reform(move |_| Command::OpenLink(format!("lesson={name}")));
        Some(
            html! { <button class="item" {onclick}>{&lesson.title}<small>{lesson.credit()}</small></button> },
        )
    };
    let topics = (0..).zip(gallery::topics()).filter(|it| it.1[0].is_regular() == is_regular);
    html! {
        <>
            <h2>{"Lessons"}</h2>
            {for lesson::BUILT_IN.into_iter().filter_map(lesson)}
            <h2>{"Examples by topic"}</h2>
            for (number, topic) in topics {
                <button class="item" onclick={browse(Some(number))}>{topic[0].heading}</button>
            }
            <button class="item" onclick={browse(None)}>{"All examples…"}</button>
        </>
    }
}

#[derive(PartialEq, Properties)]
pub struct GalleryProps {
    /// The one to start with, by its number.
    pub topic: Option<u8>,
    pub open: Option<&'static Example>,
}

#[component]
pub fn Gallery(&GalleryProps { topic, open }: &GalleryProps) -> Html {
    let (chosen, search, command) = (use_state(|| topic), use_state(String::new), use_command());
    let oninput = {
        let (chosen, search) = (chosen.setter(), search.setter());
        move |event: InputEvent| {
            chosen.set(None);
            search.set(event.target_unchecked_into::<HtmlInputElement>().value());
        }
    };
    let choice = |topic: Option<u8>, label: &'static str| {
        let current = (*chosen == topic).then_some("true");
        let (chosen, search) = (chosen.setter(), search.setter());
        let onclick = move |_| {
            chosen.set(topic);
            search.set(String::new());
        };
        html! { <button class="item" aria-current={current} {onclick}>{label}</button> }
    };
    let card = |first: &Example, example: &'static Example| {
        let onclick = command.reform(|_| Command::OpenLink(format!("example={}", example.name)));
        let current = open.is_some_and(|open| open.name == example.name).then_some("true");
        html! {
            <li>
                <button class="item" aria-current={current} {onclick}>
                    <b>{example.title}</b>
                    <small>{"Try: "}{prose(example.tip)}</small>
                    if example.credit != first.credit {
                        <small>{example.credit}</small>
                    }
                </button>
            </li>
        }
    };
    let topics = || (0..).zip(gallery::topics());
    let found =
        topics().filter(|it| chosen.is_none_or(|chosen| chosen == it.0)).map(|(_, topic)| {
            (&topic[0], Vec::from_iter(topic.iter().filter(|it| matches(it, &topic[0], &search))))
        });
    let found = Vec::from_iter(found.filter(|it| !it.1.is_empty()));
    let count = found.iter().map(|it| it.1.len()).sum();
    // With a key, each topic is scrolled to its top.
    let list = html! {
        <div key={format!("{:?}", *chosen)} class="found">
            for (first, examples) in &found {
                <h3>{first.heading}<small>{first.credit}</small></h3>
                <ul>{for examples.iter().map(|example| card(first, example))}</ul>
            }
            if count == 0 {
                <p class="nothing">{"No example has all of those words. Try fewer."}</p>
            }
        </div>
    };
    html! {
        <Dialog title="Gallery" class="gallery">
            <div class="field-row">
                <input type="search" aria-label="Search the examples" placeholder="Search" value={(*search).clone()} {oninput} />
                <p class="aside" role="status">{counted(count, "example")}</p>
            </div>
            <div class="shelves">
                <nav aria-label="Topics">
                    {choice(None, "All topics")}
                    {for topics().map(|(number, topic)| choice(Some(number), topic[0].heading))}
                </nav>
                <>{for [list]}</>
            </div>
        </Dialog>
    }
}

fn matches(example: &Example, first: &Example, search: &str) -> bool {
    let Example { name, title, tip, credit, stage, .. } = *example;
    let text = [name, title, tip, credit, stage, first.heading].join(" ").to_lowercase();
    search.to_lowercase().split_whitespace().all(|word| text.contains(word))
}
