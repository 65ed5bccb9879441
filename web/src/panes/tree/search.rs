use crate::model::{Action, TreeAction, TreeId};
use crate::ui::{Relay, use_dispatch};
use base::NodeId;
use base::words::number;
use protocol::Found;
use web_sys::HtmlInputElement;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct SearchProps {
    pub tree: TreeId,
    pub found: Found,
    pub on_close: Callback<()>,
}

#[component]
pub fn SearchBar(&SearchProps { tree, found, ref on_close }: &SearchProps) -> Html {
    let act = use_dispatch().reform(move |action| Action::Tree(tree, action));
    let (input, query) = (use_node_ref(), use_state(String::new));
    use_effect_with((), {
        let (input, act) = (input.clone(), act.clone());
        move |()| {
            input.cast::<HtmlInputElement>().and_then(|input| input.focus().ok());
            move || act.emit(TreeAction::Search(String::new()))
        }
    });
    let oninput = act.reform({
        let query = query.setter();
        move |event: InputEvent| {
            let text = event.target_unchecked_into::<HtmlInputElement>().value();
            query.set(text.clone());
            TreeAction::Search(text)
        }
    });
    let onkeydown = act.relay({
        let on_close = on_close.clone();
        move |event: KeyboardEvent| match event.key().as_str() {
            "Enter" if event.shift_key() => found.previous.map(TreeAction::Reveal),
            "Enter" => found.next.map(TreeAction::Reveal),
            "Escape" => {
                event.stop_propagation();
                on_close.emit(());
                None
            }
            _ => None,
        }
    });
    let step = |name: &'static str, label: &'static str, to: Option<NodeId>| {
        let onclick = act.relay(move |_| to.map(TreeAction::Reveal));
        html! { <button class="icon" aria-label={name} disabled={to.is_none()} {onclick}>{label}</button> }
    };
    let count = match (found.current, number(found.count as usize)) {
        _ if query.trim().is_empty() => String::new(),
        (Some(current), count) => format!("{} of {count}", number(current as usize)),
        (None, count) => format!("{count} found"),
    };
    html! {
        <div class="strip search">
            <input
                ref={input}
                type="search"
                aria-label={format!("Search in {}", tree.pane().title())}
                placeholder="A rule, a kind or some text"
                {oninput}
                {onkeydown}
            />
            <span aria-live="polite">{count}</span>
            {step("Previous match", "↑", found.previous)}
            {step("Next match", "↓", found.next)}
            <button class="icon" aria-label="Close search" onclick={on_close.reform(drop)}>{"×"}</button>
        </div>
    }
}
