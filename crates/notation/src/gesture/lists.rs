//! Adds to and takes from lists of states, and moves their marks.

use super::draft::Draft;
use super::splices::{self, Splice};
use crate::automaton::syntax::{Mention, States};
use base::Span;

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Cell,
    Target,
    Declaration,
}

/// `list` with just the states that `keeps`, and then `added`. Nothing if that is no change.
pub fn changed(
    draft: &Draft,
    list: &States,
    place: Place,
    keeps: impl Fn(&str) -> bool,
    added: &[&String],
) -> Option<Splice> {
    let text = &*draft.text;
    let kept = list.items.iter().filter(|state| keeps(&state.name));
    let mut items: Vec<String> = kept.map(|state| state.with_marks().of(text).to_owned()).collect();
    if items.len() == list.items.len() && added.is_empty() {
        return None;
    }
    items.extend(added.iter().map(|name| draft.spelling(name)));
    let is_spaced = place == Place::Declaration || list.span.of(text).contains(", ");
    let joined = items.join(if is_spaced { ", " } else { "," });
    // Where sets are the names of states, braces would make a list into a name.
    let may_brace = draft.syntax.vocabulary.set_names.is_empty();
    let is_after_colon = text[..list.span.start as usize].trim_end().ends_with(':');
    let was_empty_set = may_brace
        && list.items.is_empty()
        && list.span.of(text).contains(['{', '∅'])
        && !is_after_colon;
    let new = match (place, items.len()) {
        (Place::Cell, 0) => no_state(draft).to_owned(),
        (_, 0) => if may_brace { "∅" } else { "-" }.to_owned(),
        _ if list.is_braced || was_empty_set => format!("{{{joined}}}"),
        (Place::Cell | Place::Target, 2..) if may_brace => format!("{{{joined}}}"),
        (Place::Declaration, _) if list.span.is_empty() => format!(" {joined}"),
        _ => joined,
    };
    Some(if place == Place::Cell {
        splices::padded(text, list.span, &new)
    } else {
        (list.span, new)
    })
}

/// What the table writes in a cell with no transition.
pub fn no_state(draft: &Draft) -> &str {
    let mut cells = draft.syntax.table.iter().flat_map(|table| table.cells());
    let written = cells.find(|(.., cell)| cell.items.is_empty() && !cell.span.is_empty());
    written.map_or("-", |(.., cell)| cell.span.of(&draft.text))
}

/// Puts `mark` before a state on the edge of a table.
pub fn marked(text: &str, state: &Mention, mark: &str, is_in_header: bool) -> Splice {
    let start = state.with_marks().start;
    let before = Span::new(splices::line(text, start).start, start).of(text);
    let is_tight = is_in_header || state.with_marks() != state.span || !before.trim().is_empty();
    let mark = if is_tight { mark.to_owned() } else { format!("{mark} ") };
    let spaces = before.len() - before.trim_end_matches(' ').len();
    let spare = if spaces == before.len() { spaces } else { spaces.saturating_sub(1) };
    (Span::new(start - spare.min(splices::width(&mark)) as u32, start), mark)
}

/// Takes away one of a state's marks. In a table, spaces keep its place.
pub fn unmarked(draft: &Draft, state: &Mention, mark: Span) -> Splice {
    let text = &*draft.text;
    let is_alone = state.start_mark.is_none() || state.final_mark.is_none();
    let is_among = |states: &[Mention]| states.iter().any(|other| other.span == state.span);
    if is_alone && is_among(&draft.syntax.marked) {
        splices::removal(text, state.with_marks())
    } else if draft.syntax.table.as_ref().is_some_and(|table| is_among(&table.states)) {
        (mark, " ".repeat(splices::width(mark.of(text))))
    } else {
        let after = &text[mark.end as usize..];
        let spaces =
            if mark < state.span { after.len() - after.trim_start_matches(' ').len() } else { 0 };
        (Span::new(mark.start, mark.end + spaces as u32), String::new())
    }
}
