//! The views of a narrow screen, of which one shows at a time.

use super::{Relay, aria, use_dispatch};
use crate::layout::PaneId;
use crate::model::Action;
use web_sys::HtmlElement;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct TabsProps {
    pub panes: Vec<PaneId>,
    pub current: PaneId,
}

#[component]
pub fn Tabs(TabsProps { panes, current }: &TabsProps) -> Html {
    let dispatch = use_dispatch();
    let buttons = use_memo(panes.len(), |&count| {
        std::iter::repeat_with(NodeRef::default).take(count).collect::<Vec<_>>()
    });
    let tab = |(index, &pane): (usize, &PaneId)| {
        let onkeydown = {
            let (panes, buttons) = (panes.clone(), buttons.clone());
            dispatch.relay(move |event: KeyboardEvent| {
                let next = match event.key().as_str() {
                    "ArrowRight" => (index + 1) % panes.len(),
                    "ArrowLeft" => (index + panes.len() - 1) % panes.len(),
                    _ => return None,
                };
                buttons[next].cast::<HtmlElement>()?.focus().ok()?;
                Some(Action::ShowTab(panes[next]))
            })
        };
        html! {
            <button
                ref={buttons[index].clone()}
                role="tab"
                aria-label={pane.title()}
                aria-selected={aria(pane == *current)}
                tabindex={if pane == *current { "0" } else { "-1" }}
                onclick={dispatch.reform(move |_| Action::ShowTab(pane))}
                {onkeydown}
            >
                {if pane == PaneId::Table { "Table" } else { pane.title() }}
            </button>
        }
    };
    html! {
        <div class="tabs" role="tablist" aria-label="Views">{for panes.iter().enumerate().map(tab)}</div>
    }
}
