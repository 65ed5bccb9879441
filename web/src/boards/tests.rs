//! The list of tests, and the means to change it.

use super::{act, look_class};
use crate::model::{Action, BoardAction, TestEdit};
use crate::ui::{Relay, prose, use_dispatch};
use base::words::{counted, quoted, visible};
use protocol::{Effect, Errand, Look, Test, TestRow};
use std::rc::Rc;
use web_sys::{HtmlElement, HtmlTextAreaElement};
use yew::prelude::*;

/// The most characters of a test that its row shows.
const SHOWN_CHARS: usize = 200;

fn edit(edit: TestEdit) -> Action {
    Action::Board(BoardAction::Test(edit))
}

#[derive(PartialEq, Properties)]
pub struct TestsProps {
    pub rows: Vec<TestRow>,
}

/// What each removal took away, the latest last.
#[derive(Default, PartialEq)]
struct Removed(Vec<Vec<Test>>);

impl Reducible for Removed {
    /// With `None`, the latest was put back.
    type Action = Option<Vec<Test>>;

    fn reduce(self: Rc<Self>, tests: Self::Action) -> Rc<Self> {
        let mut all = self.0.clone();
        match tests {
            Some(tests) => all.push(tests),
            None => drop(all.pop()),
        }
        Removed(all).into()
    }
}

#[component]
pub fn Tests(TestsProps { rows }: &TestsProps) -> Html {
    let (dispatch, removed, list) = (use_dispatch(), use_reducer(Removed::default), use_node_ref());
    let remove = use_callback((), {
        let (dispatch, removed, list) = (dispatch.clone(), removed.dispatcher(), list.clone());
        move |tests: Vec<Test>, ()| {
            // The button that has the focus is about to go.
            list.cast::<HtmlElement>().and_then(|list| list.focus().ok());
            removed.dispatch(Some(tests.clone()));
            dispatch.emit(edit(TestEdit::Remove(tests)));
        }
    });
    let all = Vec::from_iter(rows.iter().map(|row| row.test.clone()));
    let undo = removed.0.last().map(|tests| {
        let what = match &tests[..] {
            [only] if !only.input.is_empty() => quoted(&only.input),
            _ => counted(tests.len(), "test"),
        };
        let (tests, removed) = (tests.clone(), removed.dispatcher());
        let onclick = dispatch.reform(move |_| {
            removed.dispatch(None);
            edit(TestEdit::Put(tests.clone()))
        });
        html! {
            <>
                <span class="clipped">{"Removed "}{prose(&what)}</span>
                <button class="button small" {onclick}>{"Undo"}</button>
            </>
        }
    });
    let row = |row: &TestRow| html! { <Row key={row.test.input.clone()} row={row.clone()} remove={remove.clone()} /> };
    html! {
        <div class="tests">
            <ul ref={list} tabindex="-1" aria-label="Tests">{for rows.iter().map(row)}</ul>
            <div class="removal">
                {undo}
                <span class="spacer" />
                if rows.len() > 1 {
                    <button class="quiet" onclick={remove.reform(move |_| all.clone())}>{"Remove all"}</button>
                }
            </div>
            <Adder />
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct RowProps {
    row: TestRow,
    remove: Callback<Vec<Test>>,
}

#[component]
fn Row(RowProps { row: TestRow { test, result, look }, remove }: &RowProps) -> Html {
    let dispatch = use_dispatch();
    let standing = match look {
        Look::Good => "✓ pass",
        Look::Error => "✗ fail",
        _ => "?",
    };
    let text = match test.input.as_str() {
        "" => "ε".to_owned(),
        input => visible(&String::from_iter(input.chars().take(SHOWN_CHARS)).replace('\n', " ⏎ ")),
    };
    let (own, flipped) = (test.clone(), Test { accept: !test.accept, ..test.clone() });
    let load = vec![Effect::Ask(Errand::Try(test.input.clone()))];
    html! {
        <li class={(*look == Look::Error).then_some("fails")}>
            <b class={look_class(*look)}>{standing}</b>
            <button class="load" title="Put it in Source" onclick={dispatch.reform(move |_| act(load.clone()))}>
                <code class="clipped">{&text}</code>
                {" "}
                <small class="clipped">{result}</small>
            </button>
            <button
                class="button small"
                title="Expect the opposite"
                onclick={dispatch.reform(move |_| edit(TestEdit::Put(vec![flipped.clone()])))}
            >
                {expectation(test.accept)}
            </button>
            <button class="icon" aria-label={format!("Remove {text}")} onclick={remove.relay(move |click| is_single(&click).then(|| vec![own.clone()]))}>
                {"×"}
            </button>
        </li>
    }
}

/// The second half of a double click would land on another row, or add the source.
fn is_single(click: &MouseEvent) -> bool {
    click.detail() < 2
}

fn expectation(accept: bool) -> &'static str {
    if accept { "should accept" } else { "should reject" }
}

#[component]
fn Adder() -> Html {
    let (dispatch, field, has_lines) = (use_dispatch(), use_node_ref(), use_state_eq(|| false));
    let oninput = {
        let has_lines = has_lines.setter();
        move |event: InputEvent| {
            let text = event.target_unchecked_into::<HtmlTextAreaElement>().value();
            has_lines.set(lines(&text).next().is_some());
        }
    };
    let add = |accept: bool| {
        let (field, has_lines) = (field.clone(), has_lines.setter());
        let onclick = dispatch.relay(move |click| {
            is_single(&click).then_some(())?;
            let field = field.cast::<HtmlTextAreaElement>();
            let text = field.as_ref().map(HtmlTextAreaElement::value).unwrap_or_default();
            field.inspect(|field| field.set_value(""));
            has_lines.set(false);
            let tests =
                Vec::from_iter(lines(&text).map(|input| Test { input: input.to_owned(), accept }));
            Some(edit(if tests.is_empty() {
                TestEdit::PutSource { accept }
            } else {
                TestEdit::Put(tests)
            }))
        });
        html! { <button class="button small" {onclick}>{expectation(accept)}</button> }
    };
    let what = if *has_lines { "Add these lines:" } else { "Add what is in Source:" };
    html! {
        <div class="adder">
            <textarea
                ref={field.clone()}
                rows="2"
                aria-label="New tests"
                placeholder="Type or paste tests, one to a line"
                spellcheck="false"
                autocapitalize="off"
                {oninput}
            />
            <div role="group" aria-label="Add"><span>{what}</span>{add(true)}{add(false)}</div>
        </div>
    }
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.trim_start_matches('\u{FEFF}').lines().filter(|line| !line.trim().is_empty());
    lines.map(|line| if matches!(line.trim(), "ε" | "λ") { "" } else { line })
}
