//! A lesson's words as nodes. No text of it is ever read as HTML.

use super::{Deck, Event};
use lesson::{Element, Piece};
use yew::prelude::*;

pub fn view(prose: &[Piece], deck: &Deck, send: &Callback<Event>) -> Html {
    let (mut open, mut nodes) = (Vec::<(&Element, Vec<Html>)>::new(), Vec::new());
    for piece in prose {
        let node = match piece {
            Piece::Open(element) => {
                open.push((element, std::mem::take(&mut nodes)));
                continue;
            }
            Piece::Close => {
                let Some((element, earlier)) = open.pop() else { continue };
                let inside = Html::from_iter(std::mem::replace(&mut nodes, earlier));
                let is_heading = open.last().is_some_and(|parent| *parent.0 == Element::HeadRow);
                match element {
                    Element::Cell if is_heading => html! { <th>{inside}</th> },
                    Element::Link(to) => link(to, inside, deck, send),
                    _ => wrapped(element, inside),
                }
            }
            Piece::Text(text) => Html::from(text),
            Piece::Code(text) => html! { <code>{text}</code> },
            Piece::LineBreak => html! { <br /> },
        };
        nodes.push(node);
    }
    Html::from_iter(nodes)
}

fn wrapped(element: &Element, inside: Html) -> Html {
    let tag = match element {
        Element::Paragraph => "p",
        Element::Heading => "h3",
        Element::Quotation => "blockquote",
        Element::Listing => "pre",
        Element::List(None) => "ul",
        Element::List(Some(first)) => return html! { <ol start={first.to_string()}>{inside}</ol> },
        Element::Item => "li",
        Element::Table => "table",
        Element::HeadRow | Element::Row => "tr",
        Element::Cell => "td",
        Element::Emphasis => "em",
        Element::Strong => "strong",
        Element::Link(_) | Element::Plain => return inside,
    };
    html! { <@{tag}>{inside}</@> }
}

fn link(to: &str, inside: Html, deck: &Deck, send: &Callback<Event>) -> Html {
    let href = to.to_owned();
    match to.strip_prefix('#') {
        None => html! { <a {href} target="_blank" rel="noopener noreferrer">{inside}</a> },
        Some(fields) if fields.contains('=') => html! { <a {href}>{inside}</a> },
        // As on GitHub, it leads to a heading.
        Some(anchor) => {
            let letters =
                |text: &str| text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
            match deck.scenes.iter().position(|scene| letters(&scene.title) == letters(anchor)) {
                Some(index) => {
                    let onclick = send.reform(move |_| Event::GoTo(index));
                    html! { <button class="anchor" {onclick}>{inside}</button> }
                }
                None => inside,
            }
        }
    }
}
