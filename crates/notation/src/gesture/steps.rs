//! The next small change that brings a text closer to the automaton that is wanted.

use super::draft::Draft;
use super::lists::{self, Place};
use super::sketch::Sketch;
use super::splices::{self, Splices};
use super::{Renamed, table};
use crate::automaton::syntax::{Mention, Subject, Transition};
use crate::automaton::{states, write};
use base::Span;
use std::collections::BTreeSet;

/// How new transitions are written.
#[derive(Clone, Copy, PartialEq)]
pub enum Manner {
    /// As the text writes the others.
    Own,
    /// As `q0 -a-> q1`, which can never be taken for anything else.
    Arrows,
}

/// Nothing once the text says what is wanted.
pub fn next(draft: &Draft, wanted: &Sketch, manner: Manner) -> Option<Splices> {
    let steps: [&dyn Fn() -> Splices; 6] = [
        &|| remove_states(draft, wanted),
        &|| remove_moves(draft, wanted, manner),
        &|| add_move(draft, wanted, manner),
        &|| add_states(draft, wanted),
        &|| set_start(draft, wanted),
        &|| set_finals(draft, wanted),
    ];
    steps.iter().map(|step| step()).find(|splices| !splices.is_empty())
}

pub fn rename(draft: &Draft, renamed: &Renamed) -> Splices {
    let Some((old, new)) = renamed else { return Vec::new() };
    let new = states::spelt(new);
    let rows = draft
        .syntax
        .table
        .as_ref()
        .map(|table| table.rows[0].span.join(table.rows[table.rows.len() - 1].span));
    let replace = |state: &Mention| match rows.is_some_and(|rows| rows.covers(state.span)) {
        true => splices::padded(&draft.text, state.span, &new),
        false => (state.span, new.clone()),
    };
    draft.syntax.mentions().filter(|state| state.name == *old).map(replace).collect()
}

fn remove_states(draft: &Draft, wanted: &Sketch) -> Splices {
    let (text, syntax) = (&*draft.text, &draft.syntax);
    let keeps = |name: &str| wanted.has(name);
    let mut changes = Vec::new();
    if let Some(table) = &syntax.table {
        let gone = table.states.iter().position(|state| !keeps(&state.name));
        changes.extend(gone.into_iter().flat_map(|index| table::without_state(text, table, index)));
        let cells = table.cells().filter(|(from, ..)| keeps(&from.name));
        changes.extend(
            cells.filter_map(|(.., cell)| lists::changed(draft, cell, Place::Cell, keeps, &[])),
        );
    }
    for line in &syntax.transitions {
        changes.extend(match keeps(&line.from.name) {
            true => with_targets(draft, line, keeps),
            false => Some(splices::removal(text, line.span)),
        });
    }
    let marked = syntax.marked.iter().filter(|state| !keeps(&state.name));
    changes.extend(marked.map(|state| splices::removal(text, state.with_marks())));
    for declaration in &syntax.declarations {
        let (subject, list) = (declaration.subject, &declaration.states);
        let is_start = matches!(subject, Subject::Start | Subject::StartInTuple);
        let is_hit =
            list.items.iter().any(|state| !keeps(&state.name) && draft.sketch.has(&state.name));
        let heir = Vec::from_iter(wanted.start.as_ref().filter(|_| is_start));
        changes.extend(
            is_hit.then(|| lists::changed(draft, list, Place::Declaration, keeps, &heir)).flatten(),
        );
    }
    changes
}

/// The line with just the targets that it `keeps`, or no line if there are none.
fn with_targets(
    draft: &Draft,
    line: &Transition,
    keeps: impl Fn(&str) -> bool,
) -> Option<splices::Splice> {
    let change = lists::changed(draft, &line.to, Place::Target, &keeps, &[])?;
    let is_emptied = !line.to.items.iter().any(|state| keeps(&state.name));
    Some(if is_emptied { splices::removal(&draft.text, line.span) } else { change })
}

/// Whether a line can list several labels, which a function's argument and a spreadsheet's cell cannot.
fn takes_list(text: &str, line: &Transition) -> bool {
    let between = Span::new(line.from.span.end, line.labels.span.start).of(text);
    !between.contains([',', ';'])
}

/// A target goes whole if one of its labels does, and the next step brings back the others.
fn remove_moves(draft: &Draft, wanted: &Sketch, manner: Manner) -> Splices {
    let text = &*draft.text;
    let mut changes = Vec::new();
    for (from, labels, cell) in draft.syntax.table.iter().flat_map(|table| table.cells()) {
        let keeps = |to: &str| {
            labels.items.iter().all(|(reads, _)| wanted.has_move(&from.name, to, reads.text()))
        };
        changes.extend(lists::changed(draft, cell, Place::Cell, keeps, &[]));
    }
    let mut missing: Vec<_> = wanted.moves.difference(&draft.sketch.moves).collect();
    for line in &draft.syntax.transitions {
        let is_wanted = |to: &str, label: &str| wanted.has_move(&line.from.name, to, label);
        let keeps =
            |to: &str| line.labels.items.iter().all(|(reads, _)| is_wanted(to, reads.text()));
        match &line.to.items[..] {
            // A relabelled edge stays on its line.
            [to] if !keeps(&to.name) && manner == Manner::Own => {
                let kept =
                    line.labels.items.iter().filter(|(reads, _)| is_wanted(&to.name, reads.text()));
                let mut labels: Vec<&str> = kept.map(|(_, span)| span.of(text)).collect();
                let room = if takes_list(text, line) {
                    usize::MAX
                } else {
                    usize::from(labels.is_empty())
                };
                let added = missing.extract_if(.., |(from, target, _)| {
                    *from == line.from.name && *target == to.name
                });
                labels.extend(added.take(room).map(|(.., label)| &**label));
                changes.push(match labels.is_empty() {
                    true => splices::removal(text, line.span),
                    false => (line.labels.span, labels.join(",")),
                });
            }
            _ => changes.extend(with_targets(draft, line, keeps)),
        }
    }
    changes
}

fn add_move(draft: &Draft, wanted: &Sketch, manner: Manner) -> Splices {
    let (text, syntax) = (&*draft.text, &draft.syntax);
    let mut missing = wanted.moves.difference(&draft.sketch.moves);
    let Some((from, to, label)) = missing.next() else { return Vec::new() };
    let all = |_: &str| true;
    if let Some(table) = syntax.table.as_ref().filter(|_| manner == Manner::Own) {
        let state = table.states.iter().position(|state| state.name == *from);
        let column = table
            .labels
            .iter()
            .position(|labels| matches!(&labels.items[..], [(only, _)] if only.text() == label));
        let Some(state) = state else {
            return table::extended(draft, table, &draft.spelling(from), true);
        };
        let Some(column) = column else { return table::extended(draft, table, label, false) };
        let (row, column) = table.place(state, column);
        return match table.rows[row].cells.get(column) {
            Some(cell) => Vec::from_iter(lists::changed(draft, cell, Place::Cell, all, &[to])),
            None => vec![table::filled(draft, table, &table.rows[row])],
        };
    }
    let others =
        missing.filter(|other| other.0 == *from && other.1 == *to).map(|(.., label)| &**label);
    let labels = std::iter::once(&**label).chain(others).collect::<Vec<_>>().join(",");
    let own: Vec<&Transition> =
        syntax.transitions.iter().filter(|line| line.from.name == *from).collect();
    let model = own.last().copied().or(syntax.transitions.last());
    let (from_text, to_text) = (draft.spelling(from), draft.spelling(to));
    let Some(model) = model.filter(|_| manner == Manner::Own) else {
        let new = write::arrow(&from_text, &labels, &to_text);
        return vec![model.map_or(splices::last_line(text, &new), |model| {
            splices::line_after(text, model.span.end, &new)
        })];
    };
    for line in own {
        match (&line.to.items[..], &line.labels.items[..]) {
            ([target], _) if target.name == *to && takes_list(text, line) => {
                let end = line.labels.items.last().map_or(line.labels.span, |&(_, span)| span).end;
                return vec![(Span::at(end), format!(",{labels}"))];
            }
            // A function has one value for each argument.
            (_, [(only, _)]) if only.text() == label && !takes_list(text, line) => {
                return Vec::from_iter(lists::changed(draft, &line.to, Place::Target, all, &[to]));
            }
            _ => {}
        }
    }
    let parts = vec![
        (model.from.with_marks(), from_text),
        (model.labels.span, if takes_list(text, model) { labels } else { label.clone() }),
        (model.to.span, if model.to.is_braced { format!("{{{to_text}}}") } else { to_text }),
    ];
    let line = splices::line(text, model.span.start).of(text);
    let indent = &line[..line.len() - line.trim_start().len()];
    vec![splices::line_after(
        text,
        model.span.end,
        &(indent.to_owned() + &splices::copy(text, model.span, parts)),
    )]
}

/// States that no edge touches need a row, or a place in a list.
fn add_states(draft: &Draft, wanted: &Sketch) -> Splices {
    let syntax = &draft.syntax;
    let moves = syntax.moves().flat_map(|(from, _, to)| std::iter::once(from).chain(&to.items));
    let listed = syntax.declared(Subject::States).flat_map(|states| &states.items);
    let edge = syntax.table.iter().flat_map(|table| &table.states);
    let placed: BTreeSet<&String> =
        moves.chain(listed).chain(edge).chain(&syntax.marked).map(|state| &state.name).collect();
    let missing: Vec<String> =
        wanted.order().iter().filter(|name| !placed.contains(name)).cloned().collect();
    match (&syntax.table, missing.first()) {
        (_, None) => Vec::new(),
        (Some(table), Some(name)) => table::extended(draft, table, &draft.spelling(name), true),
        (None, _) => list_states(draft, &missing),
    }
}

pub fn list_states(draft: &Draft, names: &[String]) -> Splices {
    declare(draft, Subject::States, "states", &Vec::from_iter(names))
}

/// Adds to the last declaration about `subject`, or makes one.
fn declare(draft: &Draft, subject: Subject, key: &str, names: &[&String]) -> Splices {
    match draft.syntax.declared(subject).last() {
        Some(list) => {
            Vec::from_iter(lists::changed(draft, list, Place::Declaration, |_| true, names))
        }
        None => {
            let names: Vec<String> = names.iter().map(|name| draft.spelling(name)).collect();
            vec![splices::last_line(&draft.text, format!("{key}: {}", names.join(", ")).trim_end())]
        }
    }
}

/// Marks a state in the table, unless the text says such things in declarations.
fn mark(draft: &Draft, subject: Subject, key: &str, sign: &str, name: &String) -> Splices {
    let table =
        draft.syntax.table.as_ref().filter(|_| draft.syntax.declared(subject).next().is_none());
    match table
        .and_then(|table| Some((table, table.states.iter().find(|state| state.name == *name)?)))
    {
        Some((table, state)) => {
            vec![lists::marked(&draft.text, state, sign, table.has_states_across)]
        }
        None => declare(draft, subject, key, &[name]),
    }
}

fn set_start(draft: &Draft, wanted: &Sketch) -> Splices {
    let syntax = &draft.syntax;
    let Some(start) = wanted.start.as_ref().filter(|_| wanted.start != draft.sketch.start) else {
        return Vec::new();
    };
    let marks = syntax
        .mentions()
        .filter_map(|state| Some(lists::unmarked(draft, state, state.start_mark?)));
    let in_tuple = syntax
        .declared(Subject::StartInTuple)
        .filter(|list| list.items.iter().any(|state| draft.sketch.has(&state.name)));
    let declared = syntax.declared(Subject::Start).chain(in_tuple);
    let mut changes: Splices = declared
        .filter_map(|list| lists::changed(draft, list, Place::Declaration, |_| false, &[start]))
        .collect();
    if changes.is_empty() {
        changes = mark(draft, Subject::Start, "start", "→", start);
    }
    changes.into_iter().chain(marks).collect()
}

fn set_finals(draft: &Draft, wanted: &Sketch) -> Splices {
    if let Some(name) = wanted.finals.difference(&draft.sketch.finals).next() {
        return mark(draft, Subject::Final, "final", "*", name);
    }
    let keeps = |name: &str| wanted.finals.contains(name);
    let marked = draft.syntax.mentions().filter(|state| !keeps(&state.name));
    let marks = marked.filter_map(|state| Some(lists::unmarked(draft, state, state.final_mark?)));
    let declared = draft.syntax.declared(Subject::Final);
    marks
        .chain(
            declared.filter_map(|list| lists::changed(draft, list, Place::Declaration, keeps, &[])),
        )
        .collect()
}
