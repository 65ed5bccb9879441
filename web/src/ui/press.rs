//! A button whose work only the whole page can do. That page presses its own button of that name.

use super::{Relay, closest, document};
use crate::app::Command;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

pub fn press_later(command: &Callback<Command>) -> Callback<MouseEvent> {
    command.relay(|event: MouseEvent| Some(Command::Press(name_of(&closest(&event, "button")?))))
}

pub fn press(name: &str) {
    let Ok(buttons) = document().query_selector_all(".menu > button, .top > button") else {
        return;
    };
    let mut buttons = (0..buttons.length()).filter_map(|it| buttons.item(it)?.dyn_into().ok());
    if let Some(button) = buttons.find(|it: &HtmlElement| name_of(it) == name) {
        button.focus().ok();
        button.click();
    }
}

fn name_of(button: &Element) -> String {
    button.get_attribute("aria-label").or(button.text_content()).unwrap_or_default()
}
