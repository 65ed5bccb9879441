//! Views of which one shows at a time.

use super::{Relay, aria, closest};
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

#[derive(Clone, PartialEq)]
pub struct Tab {
    pub name: AttrValue,
    pub label: Html,
}

#[derive(PartialEq, Properties)]
pub struct TabsProps {
    pub name: AttrValue,
    pub tabs: Vec<Tab>,
    pub current: Option<usize>,
    pub on_choose: Callback<usize>,
}

#[component]
pub fn Tabs(&TabsProps { ref name, ref tabs, current, ref on_choose }: &TabsProps) -> Html {
    let count = tabs.len();
    let tab = |(index, tab): (usize, &Tab)| {
        let onkeydown = on_choose.relay(move |event: KeyboardEvent| {
            let next = match event.key().as_str() {
                "ArrowRight" => (index + 1) % count,
                "ArrowLeft" => (index + count - 1) % count,
                _ => return None,
            };
            let button = closest(&event, ".tabs")?.child_nodes().item(next as u32)?;
            button.unchecked_into::<HtmlElement>().focus().ok()?;
            Some(next)
        });
        html! {
            <button
                role="tab"
                aria-label={&tab.name}
                aria-selected={aria(current == Some(index))}
                tabindex={if index == current.unwrap_or(0) { "0" } else { "-1" }}
                onclick={on_choose.reform(move |_| index)}
                {onkeydown}
            >
                {tab.label.clone()}
            </button>
        }
    };
    html! { <div class="tabs" role="tablist" aria-label={name}>{for tabs.iter().enumerate().map(tab)}</div> }
}
