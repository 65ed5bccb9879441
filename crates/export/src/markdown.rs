//! Tables as GitHub's, and trees as nested lists.

use crate::figure::{parent, remarks};
use crate::{Body, Emphasis, Headed, Table, Text, prose};
use base::limits;
use base::words::{number, visible};
use protocol::DrawnNode;

/// A longer cell does not widen the others of its column.
const PADDED_CHARS: usize = 40;

pub fn write(figures: &[Headed]) -> Result<String, String> {
    let mut parts = Vec::new();
    for Headed { lines, body, .. } in figures {
        let part = |(text, is_literal): (&str, bool)| {
            if is_literal { format!("`{text}`") } else { escaped(text) }
        };
        // A lone backquote would leave the rest of its line as it is.
        let line = |line: &String| match line.matches('`').count().is_multiple_of(2)
            && !line.contains("``")
        {
            true => String::from_iter(prose(line).map(part)) + "\n",
            false => escaped(line) + "\n",
        };
        parts.extend(lines.iter().map(line));
        parts.push(match body {
            Body::Table(table) if table.has_headings => grid(table),
            Body::Table(table) => fenced(table),
            Body::Tree(tree) => list(&tree.nodes)?,
            Body::Diagram(_) => continue,
        });
    }
    Ok(parts.join("\n"))
}

fn grid(table: &Table) -> String {
    let widths = table.widths(|text| cell(text).chars().count().clamp(3, PADDED_CHARS));
    let line = |cells: Vec<String>| {
        let padded = cells.iter().zip(&widths).map(|(cell, &width)| format!("| {cell:width$} "));
        String::from_iter(padded) + "|\n"
    };
    let mut lines =
        Vec::from_iter(table.rows.iter().map(|row| line(row.iter().map(cell).collect())));
    lines.insert(1, line(widths.iter().map(|&width| "-".repeat(width)).collect()));
    lines.concat()
}

fn cell(text: &Text) -> String {
    let spelt = text.spelt(escaped, "<ins>", "</ins>");
    match (text.emphasis, spelt.trim()) {
        (Emphasis::Plain, spelt) | (_, spelt @ "") => spelt.to_owned(),
        (Emphasis::Fault, spelt) => format!("**{spelt}**"),
        (Emphasis::Caution, spelt) => format!("*{spelt}*"),
    }
}

fn fenced(table: &Table) -> String {
    let text = String::from_iter(table.rows.iter().flatten().map(|line| line.plain() + "\n"));
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}\n{text}{fence}\n")
}

fn list(nodes: &[DrawnNode]) -> Result<String, String> {
    let (mut text, mut depths) = (String::new(), Vec::new());
    for node in nodes {
        let depth = parent(node).map_or(0, |parent| depths[parent] + 1);
        depths.push(depth);
        if depth >= limits::MARKDOWN_DEPTH {
            let limit = number(limits::MARKDOWN_DEPTH);
            return Err(format!(
                "This tree is past the limit of {limit} levels for Markdown. Try SVG or DOT."
            ));
        }
        let field = node.field.iter().map(|field| format!("{field}:"));
        let words = Vec::from_iter(field.chain([node.title.clone()]).chain(remarks(node)));
        let mut item = escaped(words.join(" ").trim());
        // Each of these would start a list or a rule of its own.
        let sign = item.find(|c: char| !c.is_ascii_digit()).unwrap_or(item.len());
        if item[sign..].starts_with(if sign == 0 { ['+', '-'] } else { ['.', ')'] }) {
            item.insert(sign, '\\');
        }
        text += &format!("{}- {item}\n", "  ".repeat(depth));
    }
    Ok(text)
}

fn escaped(text: &str) -> String {
    let (mut escaped, mut previous) = (String::new(), ' ');
    for c in visible(text).chars() {
        match c {
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '&' => escaped += "&amp;",
            // Inside a word it starts no emphasis.
            '_' if previous.is_alphanumeric() => escaped.push(c),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' | '#' => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
        previous = c;
    }
    escaped
}
