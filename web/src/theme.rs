//! Light or dark, where the person wants other than their system's choice: a projector, say.

use crate::ui::{document, window};
use web_sys::Storage;
use yew::prelude::*;

const KEY: &str = "parsescope.theme";
pub const SYSTEM: &str = "light dark";
/// The label of each, and its value for `color-scheme`.
const THEMES: [(&str, &str); 3] = [("System", SYSTEM), ("Light", "light"), ("Dark", "dark")];

fn storage() -> Option<Storage> {
    window().local_storage().ok()?
}

pub fn apply(scheme: &str) {
    if let Ok(Some(meta)) = document().query_selector("meta[name=color-scheme]") {
        meta.set_attribute("content", scheme).ok();
    }
}

fn saved() -> &'static str {
    let saved = storage().and_then(|storage| storage.get_item(KEY).ok()?);
    let mut schemes = THEMES.into_iter().map(|(_, scheme)| scheme);
    schemes.find(|&scheme| saved.as_deref() == Some(scheme)).unwrap_or(THEMES[0].1)
}

pub fn restore() {
    apply(saved());
}

#[component]
pub fn ThemeChoice() -> Html {
    let option = |(label, scheme): (&'static str, &'static str)| {
        let onchange = move |_| {
            apply(scheme);
            storage().and_then(|storage| storage.set_item(KEY, scheme).ok());
        };
        html! {
            <label><input type="radio" name="theme" checked={scheme == saved()} {onchange} />{label}</label>
        }
    };
    html! {
        <div class="choices" role="radiogroup" aria-label="Theme">
            <span>{"Theme"}</span>
            {for THEMES.map(option)}
        </div>
    }
}
