//! A board's controls, beside its title or in its menu.

use super::act;
use crate::model::Action;
use crate::ui::{Relay, Tab, Tabs, prose, toggle, use_dispatch};
use protocol::{Control, Effect};
use web_sys::HtmlSelectElement;
use yew::prelude::*;

pub fn in_line(controls: &[Control], dispatch: &Callback<Action>) -> Html {
    controls.iter().map(|it| control(it, false, dispatch)).collect()
}

pub fn in_menu(controls: &[Control], dispatch: &Callback<Action>) -> Html {
    controls.iter().map(|it| control(it, true, dispatch)).collect()
}

fn control(control: &Control, is_in_menu: bool, dispatch: &Callback<Action>) -> Html {
    match control.clone() {
        Control::Button { label, effects } => {
            let class = if is_in_menu { "item" } else { "button small" };
            // Unlike `disabled`, this lets it keep the focus.
            let is_idle = effects.is_empty().then_some("true");
            let onclick = dispatch.reform(move |_| act(effects.clone()));
            html! { <button {class} aria-disabled={is_idle} {onclick}><span>{prose(&label)}</span></button> }
        }
        Control::Toggle { label, is_on, effect } => {
            html! { <Toggle {label} {is_on} {effect} /> }
        }
        Control::Choice { label, current, choices } => {
            html! { <Choice class={if is_in_menu { "option start" } else { "start" }} {label} {current} {choices} /> }
        }
        Control::Tabs { label, current, tabs } => {
            let (names, effects): (Vec<String>, Vec<_>) = tabs.into_iter().unzip();
            let tab = |name: String| Tab { label: Html::from(&name), name: name.into() };
            let tabs = Vec::from_iter(names.into_iter().map(tab));
            let on_choose = dispatch.reform(move |index: usize| act(effects[index].clone()));
            html! { <Tabs name={label} {tabs} current={Some(current as usize)} {on_choose} /> }
        }
        Control::Heading(words) if is_in_menu => html! { <h2>{words}</h2> },
        Control::Heading(words) => html! { <span class="is-muted">{words}</span> },
    }
}

#[derive(PartialEq, Properties)]
struct ToggleProps {
    label: String,
    is_on: bool,
    effect: Effect,
}

/// As a component it is drawn again only once the engine has answered, so the tick does not flicker.
#[component]
fn Toggle(ToggleProps { label, is_on, effect }: &ToggleProps) -> Html {
    let effect = effect.clone();
    toggle(label, *is_on, use_dispatch().reform(move |_| act(vec![effect.clone()])))
}

#[derive(PartialEq, Properties)]
struct ChoiceProps {
    class: &'static str,
    label: String,
    current: u32,
    choices: Vec<(String, Effect)>,
}

#[component]
fn Choice(&ChoiceProps { class, ref label, current, ref choices }: &ChoiceProps) -> Html {
    let select = use_node_ref();
    let onchange = use_dispatch().relay({
        let choices = choices.clone();
        move |event: Event| {
            let index = event.target_unchecked_into::<HtmlSelectElement>().selected_index();
            Some(act(vec![choices.get(index as usize)?.1.clone()]))
        }
    });
    // Once a person has chosen, a `select` ignores the `selected` of its options.
    use_effect({
        let select = select.clone();
        move || {
            select
                .cast::<HtmlSelectElement>()
                .iter()
                .for_each(|it| it.set_selected_index(current as i32))
        }
    });
    html! {
        <label {class}>
            {label}
            <select ref={select} aria-label={label.clone()} {onchange}>
                for (name, _) in choices {
                    <option>{name}</option>
                }
            </select>
        </label>
    }
}
