//! A typed automaton as it is laid out, with the place of each part, so that a gesture can edit it.

use automata::{CharSet, Label};
use base::Span;
use rustc_hash::FxHashMap;
use std::sync::Arc;

#[derive(Default)]
pub struct Syntax {
    pub declarations: Vec<Declaration>,
    pub alphabet: Option<CharSet>,
    pub transitions: Vec<Transition>,
    /// Lines such as `* q3`, which only mark a state.
    pub marked: Vec<Mention>,
    pub table: Option<Table>,
    pub vocabulary: Vocabulary,
    /// Comments and definitions, which a rewritten text keeps.
    pub asides: Vec<Span>,
}

/// What the text as a whole gives a meaning to.
#[derive(Default)]
pub struct Vocabulary {
    /// Each definition, with its label if it is a choice of single characters.
    pub classes: FxHashMap<String, (Span, Option<Arc<Label>>)>,
    /// The definitions that no other uses.
    pub outermost: Vec<(String, Span)>,
    /// States that are named by sets, as after the subset construction, by their sorted members.
    pub set_names: FxHashMap<Vec<String>, String>,
}

/// A state's name, and the marks on it.
#[derive(Clone)]
pub struct Mention {
    pub name: String,
    pub span: Span,
    pub start_mark: Option<Span>,
    pub final_mark: Option<Span>,
}

impl Mention {
    pub fn with_marks(&self) -> Span {
        [self.start_mark, self.final_mark].into_iter().flatten().fold(self.span, Span::join)
    }
}

#[derive(Clone, Default)]
pub struct States {
    pub span: Span,
    pub items: Vec<Mention>,
    pub is_braced: bool,
}

#[derive(Clone, PartialEq)]
pub enum Reads {
    Epsilon,
    Other,
    Class(Arc<Label>),
}

impl Reads {
    /// One spelling for each meaning.
    pub fn text(&self) -> &str {
        match self {
            Reads::Epsilon => "ε",
            Reads::Other => "other",
            Reads::Class(label) => &label.text,
        }
    }
}

#[derive(Clone)]
pub struct Labels {
    pub span: Span,
    pub items: Vec<(Reads, Span)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    States,
    Start,
    /// The fourth part of `(Q, Σ, δ, q0, F)`, which may be a state or only stand for one.
    StartInTuple,
    Final,
}

pub struct Declaration {
    pub subject: Subject,
    pub states: States,
}

pub struct Transition {
    pub span: Span,
    pub from: Mention,
    pub labels: Labels,
    pub to: States,
}

pub struct Table {
    pub has_states_across: bool,
    pub states: Vec<Mention>,
    pub labels: Vec<Labels>,
    /// The header first.
    pub rows: Vec<Row>,
    /// What stands between cells, if it is more than spaces.
    pub separator: Option<char>,
}

pub struct Row {
    /// Without its indentation.
    pub span: Span,
    /// Empty in a header with no corner.
    pub head: Span,
    /// The header's cells name no states here. A row may also have no cells at all.
    pub cells: Vec<States>,
}

impl Table {
    /// The row, below the header, and the column of a state's cell for a label.
    pub fn place(&self, state: usize, label: usize) -> (usize, usize) {
        if self.has_states_across { (label + 1, state) } else { (state + 1, label) }
    }

    pub fn cells(&self) -> impl Iterator<Item = (&Mention, &Labels, &States)> {
        self.rows[1..].iter().enumerate().flat_map(move |(down, row)| {
            row.cells.iter().enumerate().map(move |(across, cell)| {
                let (state, label) =
                    if self.has_states_across { (across, down) } else { (down, across) };
                (&self.states[state], &self.labels[label], cell)
            })
        })
    }
}

impl Syntax {
    /// Every cell and transition: from, on and to.
    pub fn moves(&self) -> impl Iterator<Item = (&Mention, &Labels, &States)> {
        let lines = self.transitions.iter().map(|line| (&line.from, &line.labels, &line.to));
        self.table.iter().flat_map(Table::cells).chain(lines)
    }

    pub fn labels(&self) -> impl Iterator<Item = &(Reads, Span)> {
        let lines = self.transitions.iter().map(|line| &line.labels);
        self.table
            .iter()
            .flat_map(|table| &table.labels)
            .chain(lines)
            .flat_map(|labels| &labels.items)
    }

    pub fn declared(&self, subject: Subject) -> impl Iterator<Item = &States> {
        let about =
            self.declarations.iter().filter(move |declaration| declaration.subject == subject);
        about.map(|declaration| &declaration.states)
    }

    /// The table's edge first, then its cells, the lines and the declarations.
    pub fn mentions(&self) -> impl Iterator<Item = &Mention> {
        let cells = self.table.iter().flat_map(Table::cells).flat_map(|(.., cell)| &cell.items);
        let lines = self
            .transitions
            .iter()
            .flat_map(|line| std::iter::once(&line.from).chain(&line.to.items));
        let declared = self.declarations.iter().flat_map(|declaration| &declaration.states.items);
        self.table
            .iter()
            .flat_map(|table| &table.states)
            .chain(cells)
            .chain(lines)
            .chain(&self.marked)
            .chain(declared)
    }
}
