//! Tables that keep their borders and marks when Word pastes them. It heeds only inline styles.

use crate::{Body, Emphasis, Headed, Table, Text, markup, prose};

const FONT: &str = "font-family:Consolas,'Courier New',monospace;font-size:10pt";
/// The last keeps Excel from reading a cell as a formula or a date.
const CELL: &str = "border:1px solid #000;padding:1pt 5pt;text-align:left;vertical-align:top;mso-number-format:'\\@'";

pub fn write(figures: &[Headed]) -> String {
    let title = markup(figures.first().map_or("", |figure| figure.title));
    let mut html = format!(
        "<!DOCTYPE html>\n<html><head><meta charset=\"utf-8\"><title>{title}</title></head><body>\n"
    );
    for Headed { lines, body, .. } in figures {
        let Body::Table(table) = body else { continue };
        let part = |(text, is_literal): (&str, bool)| match is_literal {
            true => format!("<code>{}</code>", markup(text)),
            false => markup(text),
        };
        for line in lines {
            html += &format!("<p>{}</p>\n", String::from_iter(prose(line).map(part)));
        }
        html += &if table.has_headings { grid(table) } else { listing(table) };
    }
    html + "</body></html>\n"
}

fn grid(table: &Table) -> String {
    let mut html = format!("<table style=\"border-collapse:collapse;{FONT}\">\n");
    for (index, row) in table.rows.iter().enumerate() {
        let tag = if index == 0 { "th" } else { "td" };
        let cell = |(column, cell): (usize, &Text)| {
            let divider =
                if table.divider == Some(column) { ";border-left:3px double #000" } else { "" };
            format!("<{tag} style=\"{CELL}{divider}\">{}</{tag}>", text(cell))
        };
        let row = format!("<tr>{}</tr>", String::from_iter(row.iter().enumerate().map(cell)));
        html += &if index == 0 { format!("<thead>{row}</thead>\n") } else { row + "\n" };
    }
    html + "</table>\n"
}

fn listing(table: &Table) -> String {
    let lines = Vec::from_iter(table.rows.iter().flatten().map(text));
    format!("<p style=\"{FONT}\">{}</p>\n", lines.join("<br>\n"))
}

fn text(cell: &Text) -> String {
    let text = cell.spelt(|run| markup(run).replace("  ", "&nbsp; "), "<u>", "</u>");
    match cell.emphasis {
        Emphasis::Plain => text,
        Emphasis::Fault => format!("<b style=\"color:#b81d24\">{text}</b>"),
        Emphasis::Caution => format!("<i>{text}</i>"),
    }
}
