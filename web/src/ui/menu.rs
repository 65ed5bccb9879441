//! A button that opens a panel. Choosing an `item` in the panel closes it.
//!
//! Only the whole page has panels. On the first screen the button calls for that page, which opens it.

use super::{Relay, aria, bounds, closest, document, press_later, use_command};
use crate::IS_WHOLE;
use gloo_events::EventListener;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, Node};
use yew::prelude::*;

/// The room left between a panel and its button or the window's edge.
const MARGIN: i32 = 6;
/// The room that a panel may need; with less, it opens the other way.
const WANTED: i32 = 340;

#[derive(Clone, PartialEq, Properties)]
pub struct MenuProps {
    pub class: Classes,
    pub label: Html,
    /// For a label that is not words.
    #[prop_or_default]
    pub name: Option<AttrValue>,
    pub children: Html,
}

#[component]
pub fn Menu(props: &MenuProps) -> Html {
    let command = use_command();
    if IS_WHOLE {
        return html! { <WholeMenu ..props.clone() /> };
    }
    let onclick = press_later(&command);
    html! {
        <div class="menu">
            <button class={props.class.clone()} aria-label={&props.name} aria-expanded="false" {onclick}>
                {props.label.clone()}
            </button>
        </div>
    }
}

#[component]
fn WholeMenu(props: &MenuProps) -> Html {
    let (menu, button) = (use_node_ref(), use_node_ref());
    // The panel's style, while it is open.
    let place = use_state_eq(|| None::<AttrValue>);
    use_effect_with(place.is_some(), {
        let (menu, place) = (menu.clone(), place.setter());
        move |&is_open| {
            let close_from_outside = |name| {
                let (menu, place) = (menu.clone(), place.clone());
                EventListener::new(&document(), name, move |event| {
                    let target = event.target().and_then(|target| target.dyn_into::<Node>().ok());
                    if !menu.get().is_some_and(|menu| menu.contains(target.as_ref())) {
                        place.set(None);
                    }
                })
            };
            let listeners = is_open.then(|| ["pointerdown", "focusin"].map(close_from_outside));
            move || drop(listeners)
        }
    });
    let close = {
        let (button, place) = (button.clone(), place.setter());
        Callback::from(move |()| {
            button.cast::<HtmlElement>().and_then(|button| button.focus().ok());
            place.set(None);
        })
    };
    let on_button = {
        let (button, place) = (button.clone(), place.clone());
        move |_| place.set(button.cast().filter(|_| place.is_none()).as_ref().and_then(style))
    };
    let is_open = place.is_some();
    let onkeydown = close.relay(move |event: KeyboardEvent| {
        (is_open && event.key() == "Escape").then(|| event.stop_propagation())
    });
    let on_panel = close.relay(|event: MouseEvent| closest(&event, ".item, .closes").map(drop));
    html! {
        <div class="menu" ref={menu} {onkeydown}>
            <button
                ref={button}
                class={props.class.clone()}
                aria-label={&props.name}
                aria-expanded={aria(is_open)}
                onclick={on_button}
            >
                {props.label.clone()}
            </button>
            if let Some(style) = &*place {
                <div class="panel" {style} onclick={on_panel}>{props.children.clone()}</div>
            }
        </div>
    }
}

fn style(button: &Element) -> Option<AttrValue> {
    let (page, button) = (document().document_element()?, bounds(button));
    let [width, height] = [page.client_width(), page.client_height()]
        .map(|it| (f64::from(it) / super::scale()) as i32);
    let (left, right) = (button.left() as i32, width - button.right() as i32);
    let (above, below) = (button.top() as i32, height - button.bottom() as i32);
    let (side, inset) = if left < right { ("left", left) } else { ("right", right) };
    let inset = inset.min(width - WANTED - MARGIN).max(MARGIN);
    let (edge, room) = if below >= WANTED.min(above) { ("top", below) } else { ("bottom", above) };
    let (offset, most) = (height - room + MARGIN, room - 2 * MARGIN);
    Some(format!("{side}:{inset}px;{edge}:{offset}px;max-height:{most}px").into())
}

/// An option in a menu.
pub fn toggle(label: &str, is_on: bool, onchange: Callback<Event>) -> Html {
    html! {
        <label class="option"><input type="checkbox" checked={is_on} {onchange} />{label}</label>
    }
}
