//! Sets and tables to fill in, and the marking of what a student types in them.
//!
//! A cell is read as people write it, and one that cannot be read is not called wrong. Where the
//! student names the states, the names are first matched with the table's own states.

mod automaton;
mod grammar;
mod lr;
mod marking;
mod matching;
mod names;
mod pairs;
mod rules;
mod states;
mod typed;

pub use marking::{Mark, Marking};

use base::limits;
use base::words::number;
use render::table::Table;

type Marker<'a> = Box<dyn Fn(&[Vec<String>]) -> Marking + 'a>;

pub struct Worksheet<'a> {
    /// How to write its cells. Backquotes enclose literal text.
    pub instructions: String,
    /// Its first column names the rows.
    pub solution: Table,
    /// What some of the headings stand for, from the first column on.
    pub tips: Vec<String>,
    pub shape: Shape,
    /// The column that starts its second half.
    pub divider: Option<usize>,
    /// How many characters a cell needs at first.
    pub width: usize,
    marker: Marker<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// The rows are the solution's, and their names are given.
    Given,
    /// So they are here, but each row has one cell more than the one before.
    Triangle,
    /// The student names the rows, in any order.
    Free,
}

impl<'a> Worksheet<'a> {
    fn new(
        instructions: impl Into<String>,
        solution: Table,
        shape: Shape,
        width: usize,
        marker: impl Fn(&[Vec<String>]) -> Marking + 'a,
    ) -> Self {
        let (instructions, marker) = (instructions.into(), Box::new(marker));
        Worksheet { instructions, solution, tips: Vec::new(), shape, divider: None, width, marker }
    }

    /// Whether the student types in that cell.
    pub fn is_blank(&self, row: usize, column: usize) -> bool {
        match self.shape {
            Shape::Given => column > 0,
            Shape::Triangle => (1..=row + 1).contains(&column),
            Shape::Free => true,
        }
    }

    /// A student may have more states than the solution.
    pub fn most_rows(&self) -> usize {
        let own = self.solution.rows.len();
        let room = limits::WORKSHEET_CELLS / self.solution.headings.len();
        if self.shape == Shape::Free {
            room.min(limits::WORKSHEET_STATES).max(own) + 2
        } else {
            own
        }
    }

    /// Each row has a text under every heading. Unless the shape is free, the rows are the solution's.
    pub fn mark(&self, rows: &[Vec<String>]) -> Marking {
        let mut marking = (self.marker)(rows);
        marking.hide_the_outline_of_empty_rows(rows);
        marking
    }
}

/// `columns` is without the rows' names.
fn check_size(rows: usize, columns: usize, shape: Shape) -> Result<(), String> {
    let refusal = |most, what| {
        Err(format!(
            "This table is too large to fill in: it has more than {} {what}.",
            number(most)
        ))
    };
    match shape {
        Shape::Free if rows > limits::WORKSHEET_STATES => {
            refusal(limits::WORKSHEET_STATES, "states")
        }
        _ if rows * (columns + 1) > limits::WORKSHEET_CELLS => {
            refusal(limits::WORKSHEET_CELLS, "cells")
        }
        _ => Ok(()),
    }
}
