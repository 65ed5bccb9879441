//! The line under a widget's panes.

use super::{Event, Widget};
use crate::model::Model;
use web_sys::HtmlInputElement;
use yew::prelude::*;

impl Widget {
    pub fn bar(&self, model: &Model) -> Html {
        let send = |event: fn() -> Event| self.on_event.reform(move |_| event());
        let can_undo = self.before_reset.is_some() && model.document == self.original.document;
        let select = |event: FocusEvent| event.target_unchecked_into::<HtmlInputElement>().select();
        let [width, height] = self.screen;
        let screen = format!(".page{{--screen-width:{width}px;--screen-height:{height}px}}");
        html! {
            <footer class="widget-bar">
                <style>{screen + &self.heights.style(model)}</style>
                <h1>{"Parsescope"}</h1>
                if can_undo {
                    <button class="quiet" onclick={send(|| Event::UndoReset)}>{"Undo reset"}</button>
                }
                <button class="quiet reset" onclick={send(|| Event::Reset)}>{"Reset"}</button>
                <button class="quiet" onclick={send(|| Event::OpenFullPage)}>
                    {"Open in full page"}<span aria-hidden="true">{"\u{a0}↗"}</span>
                </button>
                if let Some(address) = &self.blocked {
                    <label class="field-row">
                        {"This page lets no tab be opened from here. Copy this link into one:"}
                        <input readonly=true value={address.clone()} onfocus={select} />
                    </label>
                }
            </footer>
        }
    }
}
