//! Tables, trees and diagrams as files. There is one writer for each format, and whatever a person
//! typed stays text in all of them.

mod csv;
mod dot;
mod figure;
mod html;
mod markdown;
mod svg;
mod tex;

pub use figure::{Body, Emphasis, Figure, Table, Text};

use protocol::{ExportedFile, Format};

/// The formats that apply to all of `figures`, the likeliest first.
pub fn formats(figures: &[Figure]) -> Vec<Format> {
    let mut formats = figures.first().map_or(&[][..], Figure::formats).to_vec();
    formats.retain(|format| figures.iter().all(|figure| figure.formats().contains(format)));
    formats
}

/// `format` is one of their [`formats`]. An error says which limit is passed.
pub fn write(figures: &[Figure], format: Format) -> Result<ExportedFile, String> {
    let headed = |figure| Headed::new(figure, figures.len() > 1);
    let figures = figures.iter().map(headed).collect::<Result<Vec<_>, _>>()?;
    let text = match format {
        Format::Svg => svg::write(&figures),
        Format::Png => svg::write_for_bitmap(&figures)?,
        Format::Tikz => tex::pictures(&figures)?,
        Format::Dot => dot::write(&figures),
        Format::Html => html::write(&figures),
        Format::Latex => tex::tables(&figures)?,
        Format::Markdown => markdown::write(&figures)?,
        Format::Csv => csv::write(&figures),
    };
    let plain = if format == Format::Html { csv::with_tabs(&figures) } else { String::new() };
    let title = figures.first().map_or("", |figure| figure.title);
    Ok(ExportedFile { name: format!("{}.{}", stem(title), format.extension()), text, plain })
}

/// A figure as the writers get it.
struct Headed<'a> {
    title: &'a str,
    /// The lines over it. Backquotes enclose literal text.
    lines: Vec<String>,
    body: &'a Body,
}

impl<'a> Headed<'a> {
    /// A figure on its own goes into a text that gives it a caption.
    fn new(figure: &'a Figure, shows_title: bool) -> Result<Headed<'a>, String> {
        if let Some(why) = &figure.refusal {
            return Err(why.clone());
        }
        let lines = shows_title.then_some(&figure.title).into_iter().chain(&figure.notes);
        let lines = lines.map(|line| base::words::visible(line)).collect();
        Ok(Headed { title: &figure.title, lines, body: &figure.body })
    }
}

/// `lalr-1-table` for `LALR(1) table`.
fn stem(title: &str) -> String {
    const WORDS: usize = 6;
    let words = title.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let stem = Vec::from_iter(words.take(WORDS)).join("-").to_ascii_lowercase();
    if stem.is_empty() { "export".to_owned() } else { stem }
}

/// The parts of a sentence, each with whether backquotes enclose it.
fn prose(sentence: &str) -> impl Iterator<Item = (&str, bool)> {
    sentence.split('`').enumerate().map(|(index, part)| (part, index % 2 == 1))
}

/// For a format that has no second typeface.
pub fn plain_prose(sentence: &str) -> String {
    let part =
        |(text, is_literal)| if is_literal { format!("“{text}”") } else { str::to_owned(text) };
    prose(sentence).map(part).collect()
}

/// Text for XML or HTML.
fn markup(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in base::words::visible(text).chars() {
        match c {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '"' => escaped += "&quot;",
            '\u{FFFE}' | '\u{FFFF}' => escaped.extend(c.escape_unicode()),
            _ => escaped.push(c),
        }
    }
    escaped
}
