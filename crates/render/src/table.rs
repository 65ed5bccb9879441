//! The one model behind every table that is shown or written out.

use automata::{NamedDfa, State};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Table {
    pub headings: Vec<String>,
    /// Each has a cell under every heading. The first cell names the row.
    pub rows: Vec<Vec<String>>,
}

impl Table {
    /// The rows of a transition table for `states`, between the columns `state` and `accepts`.
    /// As in textbooks, `→` marks the start state and `*` the accepting ones.
    pub fn of_transitions(automaton: &NamedDfa, states: impl Iterator<Item = State>) -> Table {
        let row = |state: State| {
            let accepted = automaton.accepted(state);
            let start = if state == State::START { "→ " } else { "" };
            let mut row = vec![format!("{start}{}{state}", accepted.map_or("", |_| "* "))];
            let cell = |to: &Option<State>| to.map_or("–".to_owned(), |to| to.to_string());
            row.extend(automaton.dfa.row(state).iter().map(cell));
            row.push(accepted.unwrap_or_default().to_owned());
            row
        };
        let classes = automaton.columns.iter().map(|column| column.heading.as_str());
        let headings = ["state"].into_iter().chain(classes).chain(["accepts"]);
        Table { headings: headings.map(str::to_owned).collect(), rows: states.map(row).collect() }
    }

    /// Lines of aligned columns, for a terminal.
    pub fn text(&self) -> String {
        let lines = || [&self.headings].into_iter().chain(&self.rows);
        let width = |column: usize| lines().map(|line| line[column].chars().count()).max();
        let widths: Vec<usize> = (0..self.headings.len()).filter_map(width).collect();
        let mut text = String::new();
        for line in lines() {
            let padded = |(column, (cell, width)): (usize, (&String, &usize))| match column {
                0 => format!("{cell:>width$}"),
                _ => format!("  {cell:width$}"),
            };
            text += line.iter().zip(&widths).enumerate().map(padded).collect::<String>().trim_end();
            text.push('\n');
        }
        text
    }
}
