//! Adds and removes the rows and columns of a table, in its own style.

use super::draft::Draft;
use super::lists::no_state;
use super::splices::{self, Splice, Splices, padded, width};
use crate::automaton::syntax::{Row, States, Table};
use base::Span;

fn separator(text: &str, table: &Table) -> String {
    match table.separator {
        Some('|') => " | ".to_owned(),
        Some(separator) => separator.to_string(),
        None if table.rows[0].span.of(text).contains('\t') => "\t".to_owned(),
        None => "  ".to_owned(),
    }
}

/// A new state or label, with no transitions yet.
pub fn extended(draft: &Draft, table: &Table, heading: &str, is_state: bool) -> Splices {
    if is_state == table.has_states_across {
        column(draft, table, heading)
    } else {
        vec![row(draft, table, heading)]
    }
}

fn column(draft: &Draft, table: &Table, heading: &str) -> Splices {
    let separator = separator(&draft.text, table);
    let cells = table.rows.iter().enumerate().filter_map(|(index, row)| {
        let new = if index == 0 { heading } else { no_state(draft) };
        let end = row.cells.last()?.span.end;

        let after = Span::new(end, row.span.end.max(end)).of(&draft.text);
        Some(match after.trim() {
            "|" if table.separator.is_some() => {
                (Span::at(row.span.end), format!(" {new:wide$} |", wide = width(heading)))
            }
            _ => (Span::at(end), format!("{separator}{new}")),
        })
    });
    let ruled = last_of_rule(&draft.text, table)
        .map(|last| (Span::at(last.start), last.of(&draft.text).to_owned()));
    cells.chain(ruled).collect()
}

/// The last column of the line under a Markdown header, with the bar before it.
fn last_of_rule(text: &str, table: &Table) -> Option<Span> {
    let start = splices::line(text, table.rows[0].span.end).end;
    let rule =
        Span::new(start, splices::line(text, table.rows[1].span.start).start.max(start)).of(text);
    let rule = rule.trim_end().trim_end_matches('|');
    let bar = rule.rfind('|').filter(|_| !rule.contains("//"))?;
    Some(Span::new(start + bar as u32, start + rule.len() as u32))
}

/// A copy of the last full row, emptied.
fn row(draft: &Draft, table: &Table, heading: &str) -> Splice {
    let text = &*draft.text;
    let last = table.rows.len() - 1;
    let index = (1..=last).rfind(|&index| !table.rows[index].cells.is_empty()).unwrap_or(last);
    let model = &table.rows[index];
    let mut changes: Splices =
        model.cells.iter().map(|cell| padded(text, cell.span, no_state(draft))).collect();
    if table.has_states_across {
        changes.push(padded(text, model.head, heading));
    } else {
        let state = &table.states[index - 1];
        let marks = [state.start_mark, state.final_mark].into_iter().flatten();
        changes.extend(marks.map(|mark| (mark, " ".repeat(width(mark.of(text))))));
        changes.push(padded(text, state.span, heading));
    }
    let end = model.cells.last().map_or(model.span.end, |cell| cell.span.end.max(model.span.end));
    let whole = Span::new(splices::line(text, model.span.start).start, end);
    splices::line_after(text, table.rows[last].span.end, &splices::copy(text, whole, changes))
}

/// Gives a row with no cells an empty one in each column.
pub fn filled(draft: &Draft, table: &Table, row: &Row) -> Splice {
    let cell = separator(&draft.text, table) + no_state(draft);
    (Span::at(row.head.end), cell.repeat(table.rows[0].cells.len()))
}

pub fn without_state(text: &str, table: &Table, index: usize) -> Splices {
    if !table.has_states_across {
        return vec![splices::removal(text, table.rows[index + 1].span)];
    }
    let cell = |row: &Row| {
        let cell = row.cells.get(index)?.span;
        let before = index.checked_sub(1).map_or(row.head, |before| row.cells[before].span);
        Some(match row.cells.get(index + 1) {
            Some(next) => Span::new(cell.start, next.span.start),
            None => Span::new(before.end, cell.end),
        })
    };
    table
        .rows
        .iter()
        .filter_map(cell)
        .chain(last_of_rule(text, table))
        .map(|span| (span, String::new()))
        .collect()
}

/// The spaces that would put each cell under its heading. An aligned table needs none.
pub fn alignment(text: &str, table: &Table) -> Splices {
    if table.rows.iter().any(|row| row.span.of(text).contains('\t'))
        || matches!(table.separator, Some(',' | ';'))
    {
        return Vec::new();
    }
    // Where each cell starts in its line, and where spaces can go before it.
    let starts = |row: &Row| {
        let (mut at, mut column, mut gap) =
            (splices::line(text, row.span.start).start, 0, row.head.end);
        let start = |cell: &States| {
            column += width(Span::new(at, cell.span.start).of(text));
            at = cell.span.start;
            (column, std::mem::replace(&mut gap, cell.span.end))
        };
        row.cells.iter().map(start).collect::<Vec<_>>()
    };
    let mut rows: Vec<_> =
        table.rows.iter().filter(|row| !row.cells.is_empty()).map(|row| (starts(row), 0)).collect();
    let mut padding = Vec::new();
    for column in 0..table.rows[0].cells.len() {
        let widest = rows.iter().map(|(starts, added)| starts[column].0 + added).max().unwrap_or(0);
        for (starts, added) in &mut rows {
            let missing = widest - starts[column].0 - *added;
            padding
                .extend((missing > 0).then(|| (Span::at(starts[column].1), " ".repeat(missing))));
            *added += missing;
        }
    }
    padding
}
