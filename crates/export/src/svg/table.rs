use super::{FAULT, INK, Picture, spaced, stroke};
use crate::{Emphasis, Table, Text};
use render::graph::text_width;

const ROW: i32 = 20;
const BASELINE: i32 = 14;
const PADDING: i32 = 7;

pub(super) fn draw(table: &Table) -> Picture {
    let measure = |cell: &Text| cell.runs().map(|run| text_width(run.0) as usize).sum();
    let mut lefts = vec![0];
    for width in table.widths(measure) {
        lefts.push(lefts[lefts.len() - 1] + width as i32 + 2 * PADDING);
    }
    let (width, height) = (lefts[lefts.len() - 1], table.rows.len() as i32 * ROW);
    let mut elements = String::new();
    if table.has_headings {
        let across = (0..=table.rows.len() as i32).map(|row| format!("M0 {}H{width}", row * ROW));
        let down = |left: &i32| format!("M{left} 0V{height}");
        elements += &stroke(&String::from_iter(across.chain(lefts.iter().map(down))), "#c5c8d1");
        let divider = table.divider.and_then(|column| lefts.get(column)).map(down);
        elements += &stroke(&format!("M0 {ROW}H{width}{}", divider.unwrap_or_default()), INK);
    }
    for (index, row) in (0..).zip(&table.rows) {
        for (cell, left) in row.iter().zip(&lefts).filter(|it| measure(it.0) > 0) {
            let style = match cell.emphasis {
                Emphasis::Fault => format!(" font-weight=\"bold\" fill=\"{FAULT}\""),
                Emphasis::Caution => " font-style=\"italic\"".to_owned(),
                Emphasis::Plain if index == 0 && table.has_headings => {
                    " font-weight=\"bold\"".to_owned()
                }
                Emphasis::Plain => String::new(),
            };
            let content = cell.spelt(spaced, "<tspan text-decoration=\"underline\">", "</tspan>");
            let (x, y) = (left + PADDING, index * ROW + BASELINE);
            elements += &format!("<text x=\"{x}\" y=\"{y}\"{style}>{content}</text>\n");
        }
    }
    Picture { elements, width, height }
}
