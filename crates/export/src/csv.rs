//! Tables for a spreadsheet (RFC 4180).

use crate::{Body, Headed, plain_prose};

pub fn write(figures: &[Headed]) -> String {
    let text = separated(figures, ',');
    // Without a byte order mark, Excel reads `ε` as two other characters.
    if text.is_ascii() { text } else { format!("\u{FEFF}{text}") }
}

pub fn with_tabs(figures: &[Headed]) -> String {
    separated(figures, '\t')
}

fn separated(figures: &[Headed], separator: char) -> String {
    let field = |text: String| match guarded(text) {
        text if text.contains([separator, '"', ';']) => {
            format!("\"{}\"", text.replace('"', "\"\""))
        }
        text => text,
    };
    let mut parts = Vec::new();
    for Headed { lines, body, .. } in figures {
        let Body::Table(table) = body else { continue };
        let lines = lines.iter().map(|line| field(plain_prose(line)));
        let rows = table.rows.iter().map(|row| {
            Vec::from_iter(row.iter().map(|cell| field(cell.plain()))).join(&separator.to_string())
        });
        parts.push(String::from_iter(lines.chain(rows).map(|line| line + "\r\n")));
    }
    parts.join("\r\n")
}

/// A spreadsheet takes a cell that starts with a sign for a formula, and `1/2` for a date. A space
/// prevents both and hardly shows. As some programs trim spaces, what could do harm gets an apostrophe.
fn guarded(text: String) -> String {
    let trimmed = text.trim_start();
    let has_sign = trimmed.starts_with(['=', '+', '-', '@']) && trimmed.len() > 1;
    let is_date = text.contains('/')
        && text
            .split('/')
            .all(|part| !part.is_empty() && part.bytes().all(|it| it.is_ascii_digit()));
    let has_word = text.contains(char::is_alphanumeric);
    let calls = || {
        let mut pairs = text.chars().zip(text.chars().skip(1));
        text.contains(['|', '!']) || pairs.any(|(name, next)| name.is_alphanumeric() && next == '(')
    };
    // `= id $` is what is left of an input, and no formula.
    let is_formula = trimmed.starts_with(['=', '@']) && !trimmed.ends_with(" $");
    match has_sign {
        true if has_word && (is_formula || calls()) => format!("'{text}"),
        _ if has_sign || is_date => format!(" {text}"),
        _ => text,
    }
}

#[test]
fn no_cell_is_a_formula_and_signs_read_right() {
    let cells =
        ["+", "-", "=", "==", "+ ( id ) $", "1/2", "s3/r2", "=1+1", " @SUM(A1)", "-cmd|x!A"];
    assert_eq!(
        cells.map(|cell| guarded(cell.to_owned())),
        ["+", "-", "=", " ==", " + ( id ) $", " 1/2", "s3/r2", "'=1+1", "' @SUM(A1)", "'-cmd|x!A"]
    );
}
