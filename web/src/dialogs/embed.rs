//! Makes a widget of the document: its panes, read-only parts and theme, a preview and a snippet.

mod panes;

use crate::model::Model;
use crate::ui::{Dialog, toggle, use_command, window};
use crate::widget::{Locks, Options, THEMES, first_view, height_in};
use crate::{files, link};
use gloo_events::EventListener;
use panes::Choice;
use sharing::Snapshot;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

/// Until the preview has said what it needs.
const USUAL_HEIGHT: u32 = 480;

pub fn view(model: &Model) -> Html {
    let first = match model.document.is_regular() {
        true => link::name_of(model.boards.stages.current).unwrap_or_default(),
        false => first_view(model),
    };
    html! { <Embed snapshot={Rc::new(model.snapshot())} choices={panes::choices(model)} {first} /> }
}

#[derive(PartialEq, Properties)]
struct EmbedProps {
    snapshot: Rc<Snapshot>,
    choices: Vec<Choice>,
    first: &'static str,
}

#[component]
fn Embed(EmbedProps { snapshot, choices, first }: &EmbedProps) -> Html {
    let (chosen, options) = (use_state(|| vec![*first]), use_state(Options::default));
    let (is_element, height) = (use_state(|| false), use_state_eq(|| USUAL_HEIGHT));
    let (command, preview) = (use_command(), use_node_ref());
    use_effect_with(preview.clone(), {
        let height = height.setter();
        move |preview: &NodeRef| {
            let preview = preview.clone();
            let listener = EventListener::new(&window(), "message", move |event| {
                let wanted = preview.get().and_then(|it| height_in(event.unchecked_ref(), &it));
                wanted.into_iter().for_each(|it| height.set(it));
            });
            move || drop(listener)
        }
    });
    let document = use_memo((snapshot.clone(), (*chosen).clone()), |(snapshot, chosen)| {
        sharing::link::write(&panes::showing(snapshot, chosen))
    });
    let Some(fragment) = document.as_deref().map(|it| it.to_owned() + &options.keys()) else {
        return html! { <Dialog title="Embed"><p>{"This document is too large for a widget."}</p></Dialog> };
    };

    let is_regular = snapshot.document.is_regular();
    let pane = |choice: &Choice| {
        let (is_on, toggled) = (chosen.contains(&choice.name), choice.toggled(&chosen, choices));
        // The second workspace always has a stage.
        let (disabled, chosen) = (is_regular && toggled.is_empty(), chosen.setter());
        let onchange = move |_| chosen.set(toggled.clone());
        html! {
            <label class="option"><input type="checkbox" checked={is_on} {disabled} {onchange} />{&choice.title}</label>
        }
    };
    let lock = |label: &str, part: fn(&mut Locks) -> &mut bool| {
        let (mut new, options) = (*options, options.setter());
        *part(&mut new.locks) ^= true;
        toggle(label, !*part(&mut new.locks), Callback::from(move |_| options.set(new)))
    };
    let theme = |(label, theme)| {
        let (new, setter) = (Options { theme, ..*options }, options.setter());
        radio("widget-theme", label, options.theme == theme, move || setter.set(new))
    };
    let themes = [("The visitor's", None), ("Light", Some(THEMES[0])), ("Dark", Some(THEMES[1]))];
    let form = |(label, value): (&str, bool)| {
        let setter = is_element.setter();
        radio("widget-form", label, *is_element == value, move || setter.set(value))
    };
    let address = link::address(fragment.clone());
    let snippet = if *is_element { element(&address) } else { iframe(&address, *height) };
    let copy = {
        let snippet = snippet.clone();
        move |_| files::copy(&snippet, command.clone())
    };
    let select = |event: FocusEvent| event.target_unchecked_into::<HtmlTextAreaElement>().select();
    html! {
        <Dialog title="Embed" class="embed">
            <div class="embed-choices">
                <fieldset>
                    <legend>{if is_regular { "Views" } else { "Panes beside Source" }}</legend>
                    {for choices.iter().map(pane)}
                </fieldset>
                <fieldset>
                    <legend>{"Read-only"}</legend>
                    {lock(if is_regular { "Test string" } else { "Source" }, |it| &mut it.source)}
                    {lock(if is_regular { "Definition" } else { "Grammar" }, |it| &mut it.definition)}
                    if chosen.contains(&"compare") || options.locks.other {
                        {lock("Second definition", |it| &mut it.other)}
                    }
                </fieldset>
                <fieldset><legend>{"Theme"}</legend>{for themes.map(theme)}</fieldset>
                <fieldset>
                    <legend>{"Snippet"}</legend>
                    {for [("Frame", false), ("Element", true)].map(form)}
                    <textarea readonly=true rows="4" aria-label="Snippet" value={snippet} onfocus={select} />
                    <button class="button primary" autofocus=true onclick={copy}>{"Copy snippet"}</button>
                    <p class="aside">
                        if *is_element {
                            {"It sizes itself. The page must allow scripts."}
                        } else {
                            {"In Canvas or Moodle, paste it into the HTML editor."}
                        }
                    </p>
                </fieldset>
            </div>
            // A new frame for each address leaves the tab's history alone.
            <div class="embed-preview">
                {for [html! {
                    <iframe key={fragment} ref={preview} title="Preview" src={address} height={height.to_string()} />
                }]}
            </div>
        </Dialog>
    }
}

fn radio(name: &'static str, label: &str, checked: bool, choose: impl Fn() + 'static) -> Html {
    html! {
        <label class="option"><input type="radio" {name} {checked} onchange={move |_| choose()} />{label}</label>
    }
}

/// An address has no quotes or angle brackets, since browsers percent-encode those.
fn iframe(address: &str, height: u32) -> String {
    format!(
        "<iframe title=\"Parsescope\" src=\"{}\" width=\"100%\" height=\"{height}\" \
         style=\"border: 0\" loading=\"lazy\" allow=\"clipboard-write\"></iframe>",
        address.replace('&', "&amp;")
    )
}

fn element(address: &str) -> String {
    let address = address.replace("&embed", "").replace('&', "&amp;");
    let (page, link) = address.split_once('#').unwrap_or_default();
    let folder = page.rsplit_once('/').unwrap_or_default().0;
    format!(
        "<script src=\"{folder}/parse-scope.js\" defer></script>\n\
         <parse-scope link=\"{link}\"></parse-scope>"
    )
}
