//! A table with cells to type in. A cell keeps its own text while it has the focus, so no reply
//! can take a key away.

use super::act;
use crate::ui::{closest, document, prose, use_dispatch};
use base::limits;
use protocol::practice::{CELL, Field, Tick, WorksheetBlock};
use protocol::{Document, Effect, Errand};
use std::collections::BTreeMap;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, HtmlInputElement};
use yew::prelude::*;

/// The most characters that a cell widens for.
const WIDEST: usize = 44;
/// The number of rows would tell how many states there are, so they come as they are needed.
const FIRST_ROWS: usize = 4;
const SPARE_ROWS: usize = 2;
const KEYS: &str =
    "Tab, Enter and the arrows move between cells. Ctrl+Enter checks, and Escape leaves the table.";

/// What the document has in its cells, by their settings.
#[derive(Clone, Default, PartialEq)]
pub struct Cells(Rc<BTreeMap<String, String>>);

impl Cells {
    pub fn of(document: &Document) -> Cells {
        let cells = document.settings.iter().filter(|it| it.0.starts_with(CELL));
        Cells(Rc::new(cells.cloned().collect()))
    }

    fn text(&self, field: &Field) -> &str {
        field.setting.as_ref().and_then(|it| self.0.get(it)).map_or("", String::as_str)
    }
}

#[derive(PartialEq, Properties)]
pub struct WorksheetProps {
    pub sheet: Rc<WorksheetBlock>,
}

#[component]
pub fn Worksheet(WorksheetProps { sheet }: &WorksheetProps) -> Html {
    let (dispatch, cells) = (use_dispatch(), use_context::<Cells>().unwrap_or_default());
    let onkeydown = move |event: KeyboardEvent| {
        if event.key() == "Enter" && (event.ctrl_key() || event.meta_key()) {
            dispatch.emit(act(vec![Effect::Ask(Errand::Check)]));
        } else if let Some(next) = destination(&event) {
            event.prevent_default();
            event.stop_propagation();
            next.unchecked_ref::<HtmlElement>().focus().ok();
            next.dyn_ref::<HtmlInputElement>().into_iter().for_each(HtmlInputElement::select);
        }
    };
    // A mark is for the text that was checked.
    let mark = |field: &Field| {
        field.mark.clone().filter(|_| field.setting.is_none() || cells.text(field) == field.text)
    };
    let divides = |column: usize| (sheet.divider == Some(column as u32)).then_some("divides");
    let mut notes = Vec::new();
    let mut row = |(number, fields): (usize, &Vec<Field>)| {
        let name = match fields.first() {
            Some(first) if first.setting.is_none() => first.text.clone(),
            _ => format!("Row {}", number + 1),
        };
        let mut cell = |(column, field): (usize, &Field)| {
            let heading = sheet.headings.get(column).map_or("", |it| &it.0);
            let label = format!("{name}, {heading}");
            let mark = mark(field);
            if let Some((Tick::Unreadable | Tick::Wrong, why)) = &mark
                && !why.is_empty()
            {
                notes.push(html! { <li><b>{&label}{": "}</b>{prose(why)}</li> });
            }
            let class = classes!(divides(column), mark.as_ref().map(|it| words(it.0).0));
            match &field.setting {
                Some(setting) => {
                    let (text, width) = (cells.text(field).to_owned(), sheet.width as usize);
                    html! { <td key={setting.clone()} {class}><Blank setting={setting.clone()} {label} {text} {mark} {width} /></td> }
                }
                None if column == 0 => {
                    html! { <th key={column} scope="row" {class}>{&field.text}{sign(mark.map(|it| it.0))}</th> }
                }
                None => html! { <td key={column} {class}>{&field.text}</td> },
            }
        };
        // Without a key, a new row would make the others anew, and take the focus from them.
        html! { <tr key={number}>{for fields.iter().enumerate().map(&mut cell)}</tr> }
    };
    let is_needed =
        |row: &Vec<Field>| row.iter().any(|it| it.setting.is_none() || !cells.text(it).is_empty());
    let count = sheet.rows.iter().rposition(is_needed).map_or(0, |last| last + 1 + SPARE_ROWS);
    let rows =
        Vec::from_iter(sheet.rows.iter().take(count.max(FIRST_ROWS)).enumerate().map(&mut row));
    let heading = |(column, (text, tip)): (usize, &(String, String))| {
        let title = Some(tip.clone()).filter(|tip| !tip.is_empty());
        html! { <th scope="col" class={divides(column)} {title}>{text}</th> }
    };
    html! {
        <div class="worksheet">
            <div class="cells">
                <table aria-label={sheet.name.clone()} aria-describedby="worksheet-keys" {onkeydown}>
                    <thead><tr>{for sheet.headings.iter().enumerate().map(heading)}</tr></thead>
                    <tbody>{for rows}</tbody>
                </table>
            </div>
            <ul class="notes" aria-label="Notes on cells" tabindex="0" hidden={notes.is_empty()}>{for notes}</ul>
            <p id="worksheet-keys" class="is-muted wide-only">{KEYS}</p>
        </div>
    }
}

/// A mark's class, sign and name.
fn words(tick: Tick) -> (&'static str, &'static str, &'static str) {
    match tick {
        Tick::Right => ("is-right", "✓", "right"),
        Tick::Wrong => ("is-wrong", "✗", "wrong"),
        Tick::Missing => ("is-missing", "…", "still to fill in"),
        Tick::Unreadable => ("is-unreadable", "?", "cannot be read"),
    }
}

fn sign(tick: Option<Tick>) -> Html {
    html! {
        if let Some((_, sign, name)) = tick.map(words) {
            <span class="sign" role="img" aria-label={name} title={name}>{sign}</span>
        }
    }
}

#[derive(PartialEq, Properties)]
struct BlankProps {
    setting: String,
    label: String,
    text: String,
    mark: Option<(Tick, String)>,
    width: usize,
}

#[component]
fn Blank(BlankProps { setting, label, text, mark, width }: &BlankProps) -> Html {
    let input = use_node_ref();
    use_effect_with(text.clone(), {
        let input = input.clone();
        move |text| {
            let idle =
                input.cast::<HtmlInputElement>().filter(|it| it.matches(":focus") != Ok(true));
            idle.iter().for_each(|input| input.set_value(text));
        }
    });
    let oninput = use_dispatch().reform({
        let setting = setting.clone();
        move |event: InputEvent| {
            let text = event.target_unchecked_into::<HtmlInputElement>().value();
            act(vec![Effect::Set(setting.clone(), text)])
        }
    });
    let tick = mark.as_ref().map(|mark| mark.0);
    let description = mark.as_ref().map(|(tick, why)| format!("{} {why}", words(*tick).2));
    html! {
        <>
            <input
                ref={input}
                aria-label={label.clone()}
                aria-description={description.map(|it| it.trim_end().replace('`', ""))}
                aria-invalid={tick.filter(|&it| it != Tick::Right).map(|_| "true")}
                style={format!("--chars:{}", text.chars().count().min(WIDEST).max(*width))}
                maxlength={limits::WORKSHEET_CELL_CHARS.to_string()}
                autocomplete="off"
                autocapitalize="off"
                autocorrect="off"
                spellcheck="false"
                {oninput}
            />
            {sign(tick)}
        </>
    }
}

/// Where a key takes the focus. Left and Right first move the caret to the end of the cell's text.
fn destination(event: &KeyboardEvent) -> Option<Element> {
    let key = event.key();
    let is_selecting = event.shift_key() && key != "Enter";
    if event.is_composing()
        || event.alt_key()
        || event.ctrl_key()
        || event.meta_key()
        || is_selecting
    {
        return None;
    }
    let input: HtmlInputElement = event.target_dyn_into()?;
    let (start, end) = (input.selection_start().ok()??, input.selection_end().ok()??);
    let is_at_end = end as usize == input.value().encode_utf16().count();
    let cell = closest(event, "td")?;
    let row = cell.parent_element()?;
    let column =
        std::iter::successors(Some(cell.clone()), Element::previous_element_sibling).count();
    let in_row = |row: Option<Element>| {
        row?.query_selector(&format!(":scope > :nth-child({column}) input")).ok()?
    };
    let in_cell = |cell: Option<Element>| cell?.query_selector("input").ok()?;
    match key.as_str() {
        "Escape" => document().query_selector(".grade button, .stage .pane-head button").ok()?,
        "ArrowUp" => in_row(row.previous_element_sibling()),
        "Enter" if event.shift_key() => in_row(row.previous_element_sibling()),
        "ArrowDown" | "Enter" => in_row(row.next_element_sibling()),
        "ArrowLeft" if start == 0 => in_cell(cell.previous_element_sibling()),
        "ArrowRight" if is_at_end => in_cell(cell.next_element_sibling()),
        _ => None,
    }
}
