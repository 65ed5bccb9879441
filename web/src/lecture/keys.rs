//! The keys of Present mode, which are those that clickers send.

use super::Event;
use super::steppers::Direction::{Back, Forward};
use crate::ui::{closest, document, window};
use gloo_events::{EventListener, EventListenerOptions, EventListenerPhase};
use std::cell::Cell;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, KeyboardEvent};
use yew::Callback;

/// Where the focus rests between presses.
pub const HOME: &str = ".lecture-home";

const TEXT: &str =
    "[contenteditable=true], textarea, select, input:not([type=range], [type=checkbox])";
/// These have arrow keys of their own, for someone who came by the keyboard.
const ROVING: &str = "[role=tree], [role=listbox], [role=grid], [role=tablist], [role=separator]";
/// These have a use for Escape.
const ESCAPING: &str = ".menu:has(.panel), .is-filled .pane, input:not([type=range]), .is-drawable";

pub fn listen(send: &Callback<Event>) -> Vec<EventListener> {
    let first = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
    let is_by_pointer = Rc::new(Cell::new(false));
    let on_pointer = {
        let is_by_pointer = is_by_pointer.clone();
        move |_: &web_sys::Event| is_by_pointer.set(true)
    };
    let on_key = {
        let send = send.clone();
        move |event: &web_sys::Event| {
            let Some(event) = event.dyn_ref::<KeyboardEvent>() else { return };
            is_by_pointer.set(is_by_pointer.get() && event.key() != "Tab");
            if let Some(meant) = meaning(event, is_by_pointer.get()) {
                event.prevent_default();
                event.stop_propagation();
                // Then a clicker's `b` and `.` are not typed.
                if closest(event, TEXT).is_some() {
                    go_home();
                }
                meant.into_iter().for_each(|event| send.emit(event));
            }
        }
    };
    let send = send.clone();
    vec![
        EventListener::new_with_options(&window(), "pointerdown", first, on_pointer),
        EventListener::new_with_options(&window(), "keydown", first, on_key),
        EventListener::new(&window(), "resize", move |_| send.emit(Event::WindowResized)),
    ]
}

pub fn go_home() {
    let home = document().query_selector(HOME).ok().flatten();
    home.and_then(|home| home.unchecked_into::<HtmlElement>().focus().ok());
}

/// `None` if the key is not Present mode's, and `Some(None)` if it only leaves an editor.
fn meaning(event: &KeyboardEvent, is_by_pointer: bool) -> Option<Option<Event>> {
    let is_in = |selector| closest(event, selector).is_some();
    if event.ctrl_key() || event.meta_key() || event.alt_key() || is_in("dialog") {
        return None;
    }
    Some(Some(match event.key().as_str() {
        "PageDown" => Event::Press(Forward),
        "PageUp" => Event::Press(Back),
        "F5" => Event::FullScreen,
        "Escape" if is_in(ESCAPING) => return None,
        "Escape" if is_in(TEXT) => return Some(None),
        "Escape" => Event::Leave,
        _ if is_in(TEXT) => return None,
        "b" | "B" | "." => Event::Blank,
        _ if event.shift_key() || is_in(".panel") || (is_in(ROVING) && !is_by_pointer) => {
            return None;
        }
        "ArrowRight" | "ArrowDown" => Event::Press(Forward),
        "ArrowLeft" | "ArrowUp" => Event::Press(Back),
        _ => return None,
    }))
}
