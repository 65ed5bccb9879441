//! A table that fits the page: long cells wrap, and columns that are still too many go on below.

use super::text::{self, WORD_CELLS};
use crate::{Emphasis, Table, Text};
use base::limits;

/// The width of a page in characters, upright and turned, and of the gap between two columns.
const PAGE_CELLS: [usize; 2] = [101, 153];
const GAP_CELLS: usize = 2;
/// A column is not narrowed to less.
const NARROWEST: usize = 2 * WORD_CELLS;
/// So many rows fit on any page.
const SHORT_ROWS: usize = 30;

fn cells(cell: &Text) -> usize {
    cell.runs().map(|run| text::cells(run.0)).sum::<usize>()
        + usize::from(cell.emphasis == Emphasis::Fault)
}

fn span(widths: impl Iterator<Item = usize>) -> usize {
    widths.map(|width| width.max(1) + GAP_CELLS).sum()
}

pub fn needs_landscape(table: &Table) -> bool {
    span(table.widths(cells).into_iter()) > PAGE_CELLS[0] * 3 / 2
        || span(table.widths(cells).into_iter().map(|it| it.min(NARROWEST))) > PAGE_CELLS[0]
}

pub fn write(table: &Table, is_landscape: bool) -> Result<String, String> {
    let (natural, page) = (table.widths(cells), PAGE_CELLS[usize::from(is_landscape)]);
    let fits = |&most: &usize| span(natural.iter().map(|&width| width.min(most))) <= page;
    let most = (NARROWEST..=page).rev().find(fits).unwrap_or(page / 3);
    if natural.iter().any(|&width| width > most * limits::LATEX_CELL_LINES) {
        let limit = limits::LATEX_CELL_LINES;
        return Err(format!(
            "A cell is past LaTeX's limit of {limit} lines, which fill a page. Try Word or CSV."
        ));
    }
    // Each panel starts with the column that names the rows.
    let mut panels = vec![vec![0]];
    for column in 1..natural.len() {
        let has_room = |panel: &&mut Vec<usize>| {
            span(panel.iter().chain([&column]).map(|&it| natural[it].min(most))) <= page
        };
        match panels.last_mut().filter(has_room) {
            Some(panel) => panel.push(column),
            None => panels.push(vec![0, column]),
        }
    }
    let panels = Vec::from_iter(panels.iter().map(|columns| panel(table, columns, &natural, most)));
    Ok(format!(
        "\\begingroup\\small\\ttfamily\\frenchspacing\\setlength{{\\tabcolsep}}{{4pt}}\\setlength{{\\fboxsep}}{{1.5pt}}\n{}\\par\\endgroup\n",
        panels.join("\n\\bigskip\n")
    ))
}

fn panel(table: &Table, columns: &[usize], natural: &[usize], most: usize) -> String {
    let is_long = table.rows.len() > SHORT_ROWS || columns.iter().any(|&it| natural[it] > most);
    // With its widths given, a `longtable` lines up at the first run. A character is half an em.
    let specification = |&column: &usize| {
        let bar = if table.divider == Some(column) { "|" } else { "" };
        let width = natural[column].clamp(1, most) as f32 / 2.0 + 0.05;
        if is_long {
            format!("{bar}>{{\\raggedright\\arraybackslash}}p{{{width:.2}em}}")
        } else {
            format!("{bar}l")
        }
    };
    let specification = String::from_iter(columns.iter().map(specification));
    let (environment, position) = if is_long { ("longtable", "[l]") } else { ("tabular", "") };
    let mut lines = vec![format!("\\begin{{{environment}}}{position}{{{specification}}}")];
    let rule = |name: &str| table.has_headings.then(|| format!("\\{name}rule"));
    lines.extend(rule("top"));
    for (index, row) in table.rows.iter().enumerate() {
        let cells = columns.iter().map(|&column| cell(&row[column], natural[column] > most));
        lines.push(Vec::from_iter(cells).join(" & ") + " \\\\");
        if index == 0 {
            lines.extend(rule("mid").map(|rule| rule + if is_long { "\\endhead" } else { "" }));
        }
    }
    lines.extend(rule("bottom"));
    lines.push(format!("\\end{{{environment}}}\n"));
    lines.join("\n")
}

fn cell(cell: &Text, wraps: bool) -> String {
    let run = |(run, is_underlined): (&str, bool)| match (is_underlined, wraps) {
        (false, false) => text::typewriter(run),
        (false, true) => text::breakable(run),
        (true, false) => format!("\\underline{{{}}}", text::typewriter(run)),
        // An underlined text cannot be broken, so each word has its own line.
        (true, true) => {
            let word = |word| format!("\\underline{{\\vphantom{{y}}{}}}", text::typewriter(word));
            Vec::from_iter(run.split_inclusive(' ').map(word)).join("\\allowbreak")
        }
    };
    let tex = String::from_iter(cell.runs().map(run));
    match cell.emphasis {
        Emphasis::Fault if wraps && cells(cell) > NARROWEST => format!("\\fbox{{!}} {tex}"),
        Emphasis::Fault => format!("\\fbox{{{tex}}}"),
        Emphasis::Caution => format!("\\textsl{{{tex}}}"),
        Emphasis::Plain => tex,
    }
}
