//! The frame round every view: a named region with a title, one menu and a footer.

use super::{Menu, Relay, aria, prose, use_dispatch};
use crate::layout::{Layout, PaneId};
use crate::model::Action;
use protocol::Verdict;
use std::rc::Rc;
use yew::prelude::*;

const OUTDATED: &str = "The grammar has errors. This is for the last one that had none.";

/// What holds for all panes at once.
#[derive(Clone, Default, PartialEq)]
pub struct Frame {
    pub layout: Rc<Layout>,
    /// The document has changed since the views were worked out.
    pub is_busy: bool,
    /// It has been so for long enough to notice.
    pub is_slow: bool,
    /// The views are those of the last good grammar.
    pub is_outdated: bool,
    /// `None` while the engine has said nothing.
    pub verdict: Option<Verdict>,
}

#[derive(PartialEq, Properties)]
pub struct PaneProps {
    pub id: PaneId,
    /// A sentence or two for the menu. Backquotes enclose code.
    pub help: AttrValue,
    /// Beside the title.
    #[prop_or_default]
    pub subtitle: Html,
    /// Beside the menu's button.
    #[prop_or_default]
    pub tools: Html,
    /// The pane's own part of the menu.
    #[prop_or_default]
    pub options: Html,
    #[prop_or_default]
    pub footer: Option<Html>,
    #[prop_or_default]
    pub children: Html,
}

#[component]
pub fn Pane(props: &PaneProps) -> Html {
    let (id, dispatch) = (props.id, use_dispatch());
    let frame = use_context::<Frame>().unwrap_or_default();
    let is_filling = frame.layout.filling == Some(id);
    let is_outdated = frame.is_outdated && !matches!(id, PaneId::Source | PaneId::Grammar);
    let fill = dispatch.reform(move |_| Action::Fill((!is_filling).then_some(id)));
    let onkeydown = dispatch.relay(move |event: KeyboardEvent| {
        (is_filling && event.key() == "Escape").then_some(Action::Fill(None))
    });
    html! {
        <section
            class={classes!("pane", id.name(), is_outdated.then_some("is-outdated"))}
            role="region"
            aria-label={id.title()}
            aria-busy={aria(frame.is_busy)}
            hidden={!frame.layout.shows(id)}
            {onkeydown}
        >
            <div class="pane-head">
                <h2>{id.title()}</h2>
                if is_outdated {
                    <span class="badge" title={OUTDATED}>{"Outdated"}</span>
                }
                <div class="subtitle">{props.subtitle.clone()}</div>
                {props.tools.clone()}
                if is_filling {
                    <button class="button small" onclick={fill.clone()}>{"Show all panes"}</button>
                }
                <Menu class="icon" label={html! {"⋯"}} name={format!("{} menu", id.title())}>
                    {props.options.clone()}
                    <button class="item" onclick={fill}>
                        {if is_filling { "Stop filling the window" } else { "Fill the window" }}
                    </button>
                    <p class="about">{prose(&props.help)}</p>
                </Menu>
            </div>
            <div class="pane-body">{props.children.clone()}</div>
            if let Some(footer) = &props.footer {
                <div class="pane-foot">{footer.clone()}</div>
            }
        </section>
    }
}
