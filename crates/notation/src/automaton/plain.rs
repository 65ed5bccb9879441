//! Lines with no arrow are a table or transitions such as `q0 a q1`. Three cells could be either.

use super::cells::Cells;
use super::grid::{is_corner_letter, is_corner_word};
use super::states::{self, after_marks};
use super::syntax::{Mention, Syntax, Table, Transition};
use super::transitions::{Parts, Shape};
use super::write::arrow;
use super::{table, transition};
use crate::glyphs::{Glyph, Glyphs};
use crate::notes::{Notes, Stop, joined};
use base::{Diagnostic, Fix, Span};
use rustc_hash::FxHashSet;

pub fn read(
    text: &str,
    rows: &[Cells],
    separator: char,
    syntax: &mut Syntax,
    notes: &mut Notes,
) -> Result<(), Stop> {
    let decided = is_table(text, rows, separator, syntax);
    if matches!(decided, Ok(false) | Err(Stop::Errors(_))) && has_labels_last(rows, syntax) {
        return Err(label_or_state_last(text, rows, decided.is_ok()));
    }
    let is_table = match decided {
        Err(Stop::Errors(_))
            if is_title(rows) && is_table(text, &rows[1..], separator, syntax).is_ok() =>
        {
            let span = rows[0].line.trim().span();
            return Err(Diagnostic::error(span, "this line is not part of the automaton")
                .with_hint("a title or a note starts with `//`")
                .with_fix("Make it a comment", Span::at(span.start), "// ")
                .into());
        }
        decided => decided?,
    };
    if is_table {
        syntax.table = Some(table::read(rows, separator, &syntax.vocabulary, notes)?);
        return Ok(());
    }
    for row in rows {
        match line(row, syntax, notes)? {
            Line::Transition(transition) => syntax.transitions.push(transition),
            Line::Marked(state) => syntax.marked.push(state),
        }
    }
    Ok(())
}

/// Whether the lines go from, to, label, as many programs want them.
fn has_labels_last(rows: &[Cells], syntax: &Syntax) -> bool {
    if rows.len() < 2 || rows.iter().any(|row| row.len() != 3) || is_corner_word(rows[0].get(0)) {
        return false;
    }
    let declared = syntax.mentions().map(|state| state.name.clone());
    let known: FxHashSet<String> =
        rows.iter().map(|row| row.get(0).text()).chain(declared).collect();
    let is_label = |cell: &[Glyph]| {
        let reads = super::labels::read(cell, &syntax.vocabulary, &mut Notes::default());
        reads.is_ok() && !known.contains(&cell.text()) && !states::is_none(cell)
    };
    let states_amid = rows.iter().filter(|row| known.contains(&row.get(1).text())).count();
    2 * states_amid >= rows.len() && rows.iter().all(|row| is_label(row.get(2)))
}

fn label_or_state_last(text: &str, rows: &[Cells], may_be_state: bool) -> Stop {
    let with_arrows = |name: &str, [label, to]: [usize; 2]| {
        let lines = rows.iter().map(|row| {
            let cell = |index: usize| row.get(index).span().of(text);
            (row.line.trim().span(), arrow(cell(0), cell(label), cell(to)))
        });
        joined(text, name, lines.collect())
    };
    let (span, label_last) =
        (rows[0].get(2).span(), with_arrows("The label: write arrows", [2, 1]));
    if may_be_state {
        let edits = [label_last, with_arrows("The next state: write arrows", [1, 2])];
        return Stop::ask(
            span,
            "does each line end with its label, or with the next state?",
            edits,
        );
    }
    Diagnostic::error(span, "these lines end with the label, which belongs between the two states")
        .with_fix("Write them with arrows", label_last.span, label_last.text)
        .into()
}

fn is_title(rows: &[Cells]) -> bool {
    let is_wordy = |cell: &[Glyph]| cell.skip(0, char::is_alphabetic) > 2;
    let is_label = |cell: &[Glyph]| super::labels::is_reserved(&cell.text());
    rows.len() > 1
        && is_wordy(rows[0].get(0))
        && !rows[0].iter().any(is_label)
        && !rows[0].iter().any(is_corner_word)
}

enum Line {
    Transition(Transition),
    Marked(Mention),
}

fn line(row: &Cells, syntax: &Syntax, notes: &mut Notes) -> Result<Line, Diagnostic> {
    let row = row.with_marks_joined(1);
    let (whole, from) = (row.line.trim(), row.get(0));
    let hint = "a transition has a state, a label and a state, as in `q0 a q1` or `q0 -a-> q1`; a table needs a header and rows";
    match row.len() {
        1 if after_marks(from).len() < from.len() => {
            states::mention(from, &syntax.vocabulary).map(Line::Marked)
        }
        3 => {
            let parts =
                Parts { whole, from, labels: row.get(1), to: row.get(2), shape: Shape::Loose };
            transition(&parts, &syntax.vocabulary, notes).map(Line::Transition)
        }
        2 if ["start", "initial", "final", "accept"].contains(&&*from.text().to_lowercase()) => {
            let colon = Span::at(from.span().end);
            Err(Diagnostic::error(from.span(), "a `:` is missing after this word")
                .with_fix("Add `:`", colon, ":"))
        }
        _ => Err(Diagnostic::error(whole.span(), "this line is not a transition").with_hint(hint)),
    }
}

/// Fails with the error of the likelier reading, if neither works.
fn is_table(text: &str, rows: &[Cells], separator: char, syntax: &Syntax) -> Result<bool, Stop> {
    let scratch = &mut Notes::default();
    let mut errors = rows
        .iter()
        .enumerate()
        .filter_map(|(index, row)| Some((index, line(row, syntax, scratch).err()?)));
    let (first_error, bad_lines) = (errors.next(), errors.take(rows.len() / 2).count() + 1);
    let [header, _, ..] = rows else {
        return first_error.map_or(Ok(false), |(_, error)| Err(error.into()));
    };
    let corner = header.get(0);
    let table = table::read(rows, separator, &syntax.vocabulary, scratch);
    let is_plausible = table.as_ref().is_ok_and(names_its_states);
    let is_state = || {
        let name = corner.text();
        syntax.mentions().any(|state| state.name == name)
            || rows[1..].iter().flat_map(Cells::iter).any(|cell| cell.is(&name))
    };
    match first_error {
        _ if is_corner_word(corner) && !is_state() => Ok(table.map(|_| true)?),
        Some(_) if is_plausible => Ok(true),
        Some((index, error)) => {
            let is_three_wide = rows.iter().all(|row| row.with_marks_joined(1).len() == 3);
            let is_mostly_lines = index > 0 && bad_lines <= rows.len() / 2;
            if is_mostly_lines || (is_three_wide && corner.len() > 1) {
                Err(error.into())
            } else {
                Ok(table.map(|_| true)?)
            }
        }
        None if !(is_plausible || has_only_heads(&rows[1..])) => Ok(false),
        None if is_state() || !syntax.transitions.is_empty() => Ok(false),
        None if is_plausible && is_corner_letter(corner) => Ok(true),
        None => Err(header_or_transition(text, header)),
    }
}

/// Whether the rows are like the body of a table, whatever its header is like.
fn has_only_heads(body: &[Cells]) -> bool {
    let body: Vec<Cells> = body.iter().map(|row| row.with_marks_joined(1)).collect();
    let heads: FxHashSet<String> = body.iter().map(|row| after_marks(row.get(0)).text()).collect();
    let mut cells = body.iter().flat_map(|row| row.iter().skip(1));
    heads.len() == body.len()
        && body.iter().filter(|row| row.len() > 1).count() > 1
        && cells.all(|cell| states::is_none(cell) || heads.contains(&cell.text()))
}

/// Whether most cells are empty or name a state on the table's edge.
fn names_its_states(table: &Table) -> bool {
    let edge: FxHashSet<&str> = table.states.iter().map(|state| state.name.as_str()).collect();
    let names_edge = table
        .cells()
        .filter(|(.., cell)| cell.items.iter().all(|state| edge.contains(&*state.name)));
    2 * names_edge.count() > table.cells().count()
}

fn header_or_transition(text: &str, header: &Cells) -> Stop {
    let span = header.line.trim().span();
    let [from, label, to] = [0, 1, 2].map(|index| header.get(index).span().of(text));
    let edits = [
        Fix {
            label: "A header: write `δ` in the corner".into(),
            span: header.get(0).span(),
            text: "δ".into(),
        },
        Fix {
            label: "A transition: write it with an arrow".into(),
            span,
            text: arrow(from, label, to),
        },
    ];
    Stop::ask(span, "is this line the header of a table, or a transition?", edits)
}
