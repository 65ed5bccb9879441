//! A modal dialog. The browser keeps the focus in it, closes it on Escape and gives the focus back.

use super::{Relay, use_command};
use crate::app::Command;
use web_sys::HtmlDialogElement;
use yew::prelude::*;

/// The page's notice, which a dialog shows itself, as nothing behind it can be reached.
#[derive(Clone, Default, PartialEq)]
pub struct DialogNotice(pub Html);

#[derive(PartialEq, Properties)]
pub struct DialogProps {
    pub title: AttrValue,
    #[prop_or_default]
    pub class: Classes,
    pub children: Html,
}

#[component]
pub fn Dialog(DialogProps { title, class, children }: &DialogProps) -> Html {
    let (node, command) = (use_node_ref(), use_command());
    let DialogNotice(notice) = use_context().unwrap_or_default();
    use_effect_with(node.clone(), |node| {
        let dialog = node.cast::<HtmlDialogElement>();
        dialog.iter().for_each(|it| drop(it.show_modal()));
        move || dialog.iter().for_each(HtmlDialogElement::close)
    });
    // A press on the backdrop comes to the dialog itself, which its frame covers.
    let onmousedown = command.relay({
        let node = node.clone();
        move |event: MouseEvent| {
            let is_outside = event.target_dyn_into::<HtmlDialogElement>() == node.cast();
            is_outside.then_some(Command::CloseDialog)
        }
    });
    html! {
        <dialog
            ref={node}
            class={classes!("dialog", class.clone())}
            aria-label={title}
            oncancel={command.reform(|_| Command::CloseDialog)}
            {onmousedown}
        >
            <div class="dialog-frame">
                <div class="dialog-head">
                    <h2>{title}</h2>
                    <button class="icon" aria-label="Close" onclick={command.reform(|_| Command::CloseDialog)}>
                        {"×"}
                    </button>
                </div>
                <div class="dialog-body">{children.clone()}</div>
                {notice}
            </div>
        </dialog>
    }
}
