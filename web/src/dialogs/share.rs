//! The link to the document as it stands, and the other ways to pass it on.

use crate::app::Command;
use crate::ui::{Dialog, use_command};
use crate::{files, link};
use base::words::number;
use sharing::Snapshot;
use std::rc::Rc;
use web_sys::HtmlInputElement;
use yew::prelude::*;

/// Mail and chat programs may cut a longer link.
const SAFE_CHARS: usize = 2_000;

#[derive(PartialEq, Properties)]
pub struct ShareProps {
    pub snapshot: Rc<Snapshot>,
}

#[component]
pub fn Share(ShareProps { snapshot }: &ShareProps) -> Html {
    let command = use_command();
    let address = use_memo(snapshot.clone(), |it| sharing::link::write(it).map(link::address));
    let select = |event: FocusEvent| event.target_unchecked_into::<HtmlInputElement>().select();
    let copy = |address: &String| {
        let (address, command) = (address.clone(), command.clone());
        move |_| files::copy(&address, command.clone())
    };
    html! {
        <Dialog title="Share">
            if let Some(address) = &*address {
                <div class="field-row">
                    <input readonly=true aria-label="Link" value={address.clone()} onfocus={select} />
                    <button class="button primary" autofocus=true onclick={copy(address)}>{"Copy link"}</button>
                </div>
                <p class="aside">
                    {"The link holds the whole document, with its view and step. Nothing is uploaded, \
                      and your later edits do not change it."}
                </p>
                if address.len() > SAFE_CHARS {
                    <p class="is-warning">
                        {format!("It has {} characters. Mail and chat programs may cut it, so a file is safer there.", number(address.len()))}
                    </p>
                }
            } else {
                <p>{"This document is too large for a link. Save it as a file, and send that."}</p>
            }
            <div class="button-row">
                <button class="button" onclick={command.reform(|_| Command::SaveFile)}>{"Save as a file"}</button>
                <button class="button" onclick={command.reform(|_| Command::OpenDialog(super::Kind::Embed))}>{"Embed…"}</button>
                <button class="button" onclick={command.reform(|_| Command::OpenDialog(super::Kind::Exercise))}>
                    {"Set as an exercise…"}
                </button>
            </div>
        </Dialog>
    }
}
