use crate::theme::ThemeChoice;
use crate::ui::prose;
use yew::prelude::*;

const TOPICS: [(&str, &str); 6] = [
    (
        "Type",
        "With each keystroke in Source you see its tokens, its parse tree, its AST, and the table \
         that recognises the token at the caret.",
    ),
    ("Point", "Hover over or click anything, in any pane. The same thing lights up in the others."),
    (
        "Make mistakes",
        "The trees go on with a repaired input: a dashed token was inserted, and a struck-out one \
         was skipped.",
    ),
    ("Change the grammar", "Edit it in place, or paste any pest grammar over it."),
    ("Make room", "Drag the gaps between panes. Each pane's `⋯` menu can fill the window with it."),
    ("Come back", "Your work stays in this browser, and earlier documents are listed under New."),
];

#[component]
pub fn Help() -> Html {
    html! {
        <>
            <dl class="help">
                for (topic, text) in TOPICS {
                    <dt>{topic}</dt>
                    <dd>{prose(text)}</dd>
                }
            </dl>
            <ThemeChoice />
        </>
    }
}
