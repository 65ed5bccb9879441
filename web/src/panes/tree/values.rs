//! A box for the value of each variable in the source.

use crate::model::Action;
use crate::ui::use_dispatch;
use protocol::ValuesView;
use std::rc::Rc;
use web_sys::HtmlInputElement;
use yew::prelude::*;

#[derive(Clone, PartialEq)]
pub struct Values {
    pub view: Rc<ValuesView>,
    /// Names, and their values as typed.
    pub given: Vec<(String, String)>,
}

#[derive(PartialEq, Properties)]
pub struct ValueProps {
    pub values: Values,
}

#[component]
pub fn ValueBoxes(ValueProps { values }: &ValueProps) -> Html {
    let dispatch = use_dispatch();
    let variable = |name: &String| {
        let given = values.given.iter().find(|(given, _)| given == name);
        let oninput = dispatch.reform({
            let name = name.clone();
            move |event: InputEvent| Action::SetValue {
                name: name.clone(),
                value: event.target_unchecked_into::<HtmlInputElement>().value(),
            }
        });
        html! {
            <label>
                <code>{name}{" = "}</code>
                <input
                    aria-label={format!("Value of {name}")}
                    placeholder="unknown"
                    autocomplete="off"
                    value={given.map(|(_, value)| value.clone()).unwrap_or_default()}
                    {oninput}
                />
            </label>
        }
    };
    html! { <div class="strip values">{for values.view.variables.iter().map(variable)}</div> }
}
