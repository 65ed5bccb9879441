//! What a pane holds, in the formats that apply, to copy or to save.

mod delivery;

use crate::app::Command;
use crate::model::{Action, BoardAction, Model};
use crate::ui::{Dialog, prose, use_command, use_dispatch};
use protocol::{Content, Effect, Errand, Export, ExportRequest, ExportedFile, Format};
use std::rc::Rc;
use yew::prelude::*;

/// The start of a text that is shown, and the most bytes of a picture that is.
const PREVIEW_CHARS: usize = 3_000;
const PREVIEW_BYTES: usize = 1_000_000;

/// For a pane's menu.
#[derive(PartialEq, Properties)]
pub struct ExportItemProps {
    pub content: Content,
}

#[component]
pub fn ExportItem(&ExportItemProps { content }: &ExportItemProps) -> Html {
    let (dispatch, command) = (use_dispatch(), use_command());
    let onclick = move |_| {
        dispatch.emit(asking(ExportRequest { content, choice: 0, format: None }));
        command.emit(Command::OpenDialog(super::Kind::Export));
    };
    html! { <button class="item" {onclick}>{"Export…"}</button> }
}

fn asking(request: ExportRequest) -> Action {
    Action::Board(BoardAction::Do(vec![Effect::Ask(Errand::Export(request))]))
}

pub fn view(model: &Model) -> Html {
    let Some(asked) = model.boards.asked_export else { return Html::default() };
    let (export, is_waiting) = (model.boards.export.clone(), model.has_errand());
    html! { <ExportDialog {asked} {export} {is_waiting} revision={model.revision} /> }
}

#[derive(PartialEq, Properties)]
struct ExportProps {
    asked: ExportRequest,
    /// The latest answer, which is to an earlier question while the dialog waits.
    export: Option<Rc<Export>>,
    is_waiting: bool,
    revision: u32,
}

#[component]
fn ExportDialog(&ExportProps { asked, ref export, is_waiting, revision }: &ExportProps) -> Html {
    let (dispatch, command) = (use_dispatch(), use_command());
    let ask = dispatch.reform(asking);
    // The page round a widget can change the document behind the dialog.
    let first_revision = *use_state(|| revision);
    use_effect_with(revision, {
        let ask = ask.clone();
        move |&revision| {
            if revision != first_revision {
                ask.emit(asked)
            }
        }
    });
    let Some(export) = export else {
        return html! { <Dialog title="Export" class="export"><p role="status">{"Preparing…"}</p></Dialog> };
    };
    let format = asked.format.filter(|it| export.formats.contains(it)).or(export.format);
    let choice = |(choice, title): (u32, &String)| {
        let onchange = ask.reform(move |_| ExportRequest { choice, format, ..asked });
        radio("export-what", prose(title), choice == asked.choice, onchange)
    };
    let format_choice = |&own: &Format| {
        let onchange = ask.reform(move |_| ExportRequest { format: Some(own), ..asked });
        radio("export-format", own.name().into(), format == Some(own), onchange)
    };
    let deliver = |how: fn(Format, &ExportedFile, Callback<Command>)| {
        let (export, command) = (export.clone(), command.clone());
        move |_| {
            if let (Some(format), Ok(file)) = (export.format, &export.file) {
                how(format, file, command.clone());
            }
        }
    };
    html! {
        <Dialog title="Export" class="export">
            if let Some(format) = export.format {
                <fieldset><legend>{"What"}</legend>{for (0..).zip(&export.choices).map(choice)}</fieldset>
                <fieldset><legend>{"Format"}</legend>{for export.formats.iter().map(format_choice)}</fieldset>
                if let Ok(file) = &export.file {
                    <div class="preview" role="group" aria-label="Preview" tabindex="0">{preview(format, file)}</div>
                    <p class="aside">{prose(advice(format))}</p>
                    <div class="button-row">
                        <button class="button primary" disabled={is_waiting} onclick={deliver(delivery::copy)}>{"Copy"}</button>
                        <button class="button" disabled={is_waiting} onclick={deliver(delivery::save)}>{"Save"}</button>
                        <span class="aside">{&file.name}</span>
                    </div>
                }
            }
            if let Err(why) = &export.file {
                <p class="is-warning" role="alert">{prose(why)}</p>
            }
        </Dialog>
    }
}

fn radio(name: &'static str, label: Html, checked: bool, onchange: Callback<Event>) -> Html {
    html! { <label><input type="radio" {name} {checked} {onchange} /><span>{label}</span></label> }
}

fn preview(format: Format, file: &ExportedFile) -> Html {
    let text = if format == Format::Html { &file.plain } else { &file.text };
    match format {
        Format::Svg | Format::Png if text.len() > PREVIEW_BYTES => {
            html! { <p>{"The picture is too large to preview."}</p> }
        }
        Format::Svg | Format::Png => {
            html! { <img alt="The exported picture" src={delivery::address_of_svg(text)} /> }
        }
        _ => {
            let start = &text[..text.floor_char_boundary(PREVIEW_CHARS)];
            html! { <pre>{start}{if start.len() < text.len() { "…" } else { "" }}</pre> }
        }
    }
}

fn advice(format: Format) -> &'static str {
    match format {
        Format::Svg => "A picture that stays sharp at any size, for Word, Inkscape or a web page.",
        Format::Png => "A picture to paste or upload anywhere.",
        Format::Tikz => {
            "A whole document for `pdflatex`. Or copy its picture and packages into your own."
        }
        Format::Dot => "For Graphviz, as in `dot -Tpdf`.",
        Format::Html => "Copy, and paste into Word or Google Docs as a table.",
        Format::Latex => {
            "A whole document for `pdflatex`. Or copy its tables and packages into your own."
        }
        Format::Markdown => "For a README, a notebook or a forum.",
        Format::Csv => "For a spreadsheet. No cell is read as a formula.",
    }
}
