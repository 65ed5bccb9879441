//! A transition table, with the states down its side or across its top.

use super::cells::Cells;
use super::grid::{self, GridRow, is_corner_word};
use super::syntax::{Labels, Row, States, Table, Vocabulary};
use super::{labels, states};
use crate::glyphs::{Glyph, Glyphs, is_word};
use crate::notes::Notes;
use base::words::quoted;
use base::{Diagnostic, Span};
use rustc_hash::FxHashSet;
use std::cmp::Ordering;

/// There are at least two rows.
pub fn read(
    rows: &[Cells],
    separator: char,
    vocabulary: &Vocabulary,
    notes: &mut Notes,
) -> Result<Table, Diagnostic> {
    let oriented = |is_across: bool, notes: &mut Notes| {
        let marked = |index: usize| match (is_across, index) {
            (true, 0) => usize::MAX,
            (false, 1..) => 1,
            _ => 0,
        };
        let rows: Vec<Cells> = rows
            .iter()
            .enumerate()
            .map(|(index, row)| row.with_marks_joined(marked(index)))
            .collect();
        let (grid, separator) = grid::align(&rows, separator)?;
        resolve(&grid, is_across, separator, vocabulary, notes)
    };
    if let Some(is_across) = has_states_across(rows) {
        return oriented(is_across, notes);
    }
    let across = oriented(true, &mut Notes::default());
    let Ok(table) = oriented(false, notes) else { return oriented(across.is_ok(), notes) };
    if across.is_ok() && table.cells().any(|(.., cell)| !cell.items.is_empty()) {
        let message =
            "the cells name both edges of this table; it is read with the states down the side";
        let hint = "mark the start state with `→` to show which edge has the states";
        notes.warn(Diagnostic::warning(table.rows[0].span, message).with_hint(hint));
    }
    Ok(table)
}

/// The edge that the cells name, or else the one with marks, or else the one that the corner names.
fn has_states_across(rows: &[Cells]) -> Option<bool> {
    fn words(cell: &[Glyph]) -> impl Iterator<Item = String> {
        cell.split(|glyph| !is_word(glyph.c)).filter(|word| !word.is_empty()).map(Glyphs::text)
    }
    let body: Vec<Cells> = rows[1..].iter().map(|row| row.with_marks_joined(1)).collect();
    let side: FxHashSet<String> = body.iter().flat_map(|row| words(row.get(0))).collect();
    let top: FxHashSet<String> = rows[0].iter().flat_map(words).collect();
    let cells = body.iter().flat_map(|row| row.iter().skip(1)).flat_map(words);
    let lead: isize = cells
        .map(|word| isize::from(top.contains(&word)) - isize::from(side.contains(&word)))
        .sum();
    let is_marked = |cell: &[Glyph]| (1..cell.len()).contains(&states::after_marks(cell).len());
    let is_marked_across = rows[0]
        .with_marks_joined(usize::MAX)
        .iter()
        .any(|cell| is_marked(cell) && cell.at(0) != '*');
    let corner = rows[0].get(0).text().to_lowercase();
    match lead.cmp(&0) {
        _ if is_marked_across => Some(true),
        Ordering::Greater => Some(true),
        Ordering::Less => Some(false),
        _ if body.iter().any(|row| is_marked(row.get(0))) => Some(false),
        _ => is_corner_word(rows[0].get(0))
            .then(|| corner.starts_with("class") || corner.starts_with("char")),
    }
}

fn resolve(
    grid: &[GridRow],
    has_states_across: bool,
    separator: Option<char>,
    vocabulary: &Vocabulary,
    notes: &mut Notes,
) -> Result<Table, Diagnostic> {
    let top: Vec<&[Glyph]> = grid[0].cells.iter().map(|&(cell, _)| cell).collect();
    let side: Vec<&[Glyph]> = grid[1..].iter().map(|row| row.head).collect();
    let (states, labels) = if has_states_across { (top, side) } else { (side, top) };
    let labels = labels
        .iter()
        .map(|cell| labels::read(cell, vocabulary, notes))
        .collect::<Result<Vec<_>, _>>()?;
    let states = states
        .iter()
        .map(|cell| states::mention(cell, vocabulary))
        .collect::<Result<Vec<_>, _>>()?;
    let [of_states, of_labels] =
        if has_states_across { ["column", "row"] } else { ["row", "column"] };
    once_each(states.iter().map(|state| (state.name.clone(), state.span)), of_states)?;
    let heading = |labels: &Labels| {
        labels.items.iter().map(|(reads, _)| reads.text()).collect::<Vec<_>>().join(",")
    };
    once_each(labels.iter().map(|labels| (heading(labels), labels.span)), of_labels)?;
    let row = |(index, row): (usize, &GridRow)| {
        let cell = |&(cell, offset): &(&[Glyph], u32)| match index {
            0 => Ok(States { span: cell.span(), ..States::default() }),
            _ => states::list(cell, offset, vocabulary),
        };
        let head = if row.head.is_empty() { Span::at(row.span.start) } else { row.head.span() };
        Ok(Row {
            span: row.span,
            head,
            cells: row.cells.iter().map(cell).collect::<Result<_, _>>()?,
        })
    };
    let rows = grid.iter().enumerate().map(row).collect::<Result<_, Diagnostic>>()?;
    Ok(Table { has_states_across, states, labels, rows, separator })
}

fn once_each(
    mut headings: impl Iterator<Item = (String, Span)>,
    line: &str,
) -> Result<(), Diagnostic> {
    let mut seen = FxHashSet::default();
    headings.find(|(heading, _)| !seen.insert(heading.clone())).map_or(Ok(()), |(heading, span)| {
        Err(Diagnostic::error(span, format!("{} already has a {line}", quoted(&heading)))
            .with_hint("several states in one cell make a set, as in `{q0,q1}`"))
    })
}
