//! The part of a table that is in sight.

use super::Desk;
use base::limits;
use protocol::{Block, Cell, GridBlock, Topic, Window};
use render::table::Table;
use std::ops::Range;

/// The most rows or columns of a window, which is more than any screen shows.
const MOST: u32 = 400;
/// Where columns are too many to send, a longer cell is cut.
const COLUMN_CHARS: usize = 40;
/// In pixels, as in `grid.css`.
const CHAR_WIDTH: f32 = 7.3;
const PADDING: u32 = 10;

/// A table that need not be written out whole. Its headings are row 0 and column 0.
pub struct Sheet<'a> {
    pub name: &'a str,
    /// Without the headings.
    pub row_count: usize,
    /// The headings and some of the rows, which here count from 0.
    pub table: &'a dyn Fn(Range<usize>) -> Table,
    /// Gives the cell in a row and a column its look, and what it selects.
    pub dress: &'a dyn Fn(usize, usize, &mut Cell),
    pub reveal: Option<(usize, usize)>,
    pub is_transposed: bool,
    pub is_prose: bool,
    pub divider: Option<usize>,
    /// Whether long cells should take several lines, which they do if all rows can be sent.
    pub wraps: bool,
    /// The most characters of a column's cells. Not for a transposed table.
    pub column_chars: Option<&'a dyn Fn(usize) -> usize>,
    /// About how many symbols its cells have, if some are very long in an export.
    pub symbols: usize,
}

impl<'a> Sheet<'a> {
    pub fn new(name: &'a str, row_count: usize, table: &'a dyn Fn(Range<usize>) -> Table) -> Self {
        let dress = &|_, _, _: &mut Cell| {};
        Sheet {
            name,
            row_count,
            table,
            dress,
            reveal: None,
            is_transposed: false,
            is_prose: false,
            divider: None,
            wraps: false,
            column_chars: None,
            symbols: 0,
        }
    }

    /// As the grid with that number on the board of `topic`.
    pub fn block(&self, desk: Desk, topic: Topic, number: u32) -> Block {
        let turned = |(row, column)| if self.is_transposed { (column, row) } else { (row, column) };
        let headings = (self.table)(0..0).headings;
        let (row_count, column_count) = turned((self.row_count as u32 + 1, headings.len() as u32));
        let wraps = self.wraps && row_count <= MOST;
        let mut windows = desk.state(topic).into_iter().flat_map(|state| &state.windows);
        let wanted = windows.find(|window| window.0 == number).map(|window| &window.1);
        let size = (row_count as usize).saturating_mul(column_count as usize);
        let window = match desk.is_exporting() {
            true if size.saturating_add(self.symbols) > limits::EXPORT_CELLS => {
                Window { rows: 1..1, columns: 1..1 }
            }
            true => Window { rows: 1..row_count, columns: 1..column_count },
            false => Window {
                rows: if wraps {
                    1..row_count
                } else {
                    within(wanted.map(|it| &it.rows), row_count)
                },
                columns: within(wanted.map(|it| &it.columns), column_count),
            },
        };

        let rows = if self.is_transposed { &window.columns } else { &window.rows };
        let table = (self.table)(rows.start as usize - 1..rows.end as usize - 1);
        let cell = |place: (u32, u32)| {
            let (row, column) = turned(place);
            let line =
                if row == 0 { &table.headings } else { &table.rows[(row - rows.start) as usize] };
            let mut cell = Cell { text: line[column as usize].clone(), ..Cell::default() };
            (self.dress)(row as usize, column as usize, &mut cell);
            cell
        };
        let with_heading = |range: &Range<u32>| [0].into_iter().chain(range.clone());
        let line = |row| with_heading(&window.columns).map(|column| cell((row, column))).collect();
        Block::Grid(GridBlock {
            number,
            name: self.name.to_owned(),
            row_count,
            column_count,
            cells: with_heading(&window.rows).map(line).collect(),
            reveal: self.reveal.map(|(row, column)| turned((row as u32, column as u32))),
            is_prose: self.is_prose,
            divider: self.divider.map(|column| column as u32),
            wraps,
            column_ends: (self.column_chars.filter(|_| column_count > GridBlock::WHOLE))
                .map_or(Vec::new(), |chars| column_ends(&headings, chars)),
            window,
        })
    }
}

fn column_ends(headings: &[String], chars: &dyn Fn(usize) -> usize) -> Vec<u32> {
    let mut end = 0;
    let next = |(column, heading): (usize, &String)| {
        let chars = chars(column).max(heading.chars().count()).min(COLUMN_CHARS);
        end += (chars as f32 * CHAR_WIDTH).ceil() as u32 + PADDING;
        end
    };
    headings.iter().enumerate().map(next).collect()
}

/// The window may be left over from a longer table.
fn within(wanted: Option<&Range<u32>>, count: u32) -> Range<u32> {
    let wanted =
        wanted.filter(|_| count > GridBlock::WHOLE).cloned().unwrap_or(1..GridBlock::WHOLE);
    let length = (wanted.len() as u32).min(MOST).min(count - 1);
    let start = wanted.start.clamp(1, count - length);
    start..start + length
}
