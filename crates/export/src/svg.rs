//! Pictures on white that need no style sheet, marker or baseline rule, as Word draws none of those.

mod diagram;
mod table;
mod tree;

use crate::{Body, Headed, markup, plain_prose};
use base::limits;
use base::words::number;
use render::graph::text_width;

const INK: &str = "#1b1d29";
const MUTED: &str = "#565d75";
const FAULT: &str = "#b81d24";
const FONT: &str = "'DejaVu Sans Mono', Menlo, Consolas, monospace";
const MARGIN: i32 = 10;
const HEADING_LINE: i32 = 18;
/// Over a narrower picture, a heading still has lines of this many pixels.
const HEADING_WIDTH: i32 = 420;

/// Elements with their top left corner at the origin.
#[derive(Default)]
struct Picture {
    elements: String,
    width: i32,
    height: i32,
}

pub fn write(figures: &[Headed]) -> String {
    document(figures, stacked(figures), 1)
}

/// At twice the size, if a canvas can be that large.
pub fn write_for_bitmap(figures: &[Headed]) -> Result<String, String> {
    let picture = stacked(figures);
    let fits = |scale: &i32| {
        let [width, height] = [picture.width, picture.height].map(|side| (side * scale) as u64);
        width.max(height) <= limits::PNG_SIDE as u64 && width * height <= limits::PNG_PIXELS as u64
    };
    let scale = [2, 1].into_iter().find(fits).ok_or_else(|| {
        let [width, height] = [picture.width, picture.height].map(|side| number(side as usize));
        format!("At {width} by {height} pixels, this is past the limit for a PNG. Try SVG.")
    })?;
    Ok(document(figures, picture, scale))
}

fn document(
    figures: &[Headed],
    Picture { elements, width, height }: Picture,
    scale: i32,
) -> String {
    let title = markup(&plain_prose(figures.first().map_or("", |figure| figure.title)));
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}\" height=\"{}\" viewBox=\"0 0 {width} {height}\" \
         role=\"img\" font-family=\"{FONT}\" font-size=\"12\" fill=\"{INK}\">\n<title>{title}</title>\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n{elements}</svg>\n",
        width * scale,
        height * scale
    )
}

fn stacked(figures: &[Headed]) -> Picture {
    let mut all = Picture::default();
    for Headed { lines, body, .. } in figures {
        let (picture, key) = match body {
            Body::Table(grid) => (table::draw(grid), None),
            Body::Tree(view) => (tree::draw(view), tree::key(view)),
            Body::Diagram(block) => (diagram::draw(block), None),
        };
        all.height += MARGIN;
        let room = picture.width.max(HEADING_WIDTH);
        for line in lines.iter().chain(&key).flat_map(|line| wrapped(&plain_prose(line), room)) {
            all.elements += &text((MARGIN, all.height + 12), "", &line);
            (all.width, all.height) = (all.width.max(text_width(&line)), all.height + HEADING_LINE);
        }
        all.height += if lines.is_empty() && key.is_none() { 0 } else { MARGIN / 2 };
        all.elements += &format!(
            "<g transform=\"translate({MARGIN} {})\">\n{}</g>\n",
            all.height, picture.elements
        );
        (all.width, all.height) =
            (all.width.max(picture.width), all.height + picture.height + MARGIN);
    }
    Picture { width: all.width + 2 * MARGIN, ..all }
}

fn wrapped(sentence: &str, room: i32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in sentence.split_inclusive(' ') {
        match lines.last_mut().filter(|line| text_width(line) + text_width(word) <= room) {
            Some(line) => *line += word,
            None => lines.push(word.to_owned()),
        }
    }
    lines
}

/// `y` is that of the baseline, and each attribute comes after a space.
fn text((x, y): (i32, i32), attributes: &str, text: &str) -> String {
    format!("<text x=\"{x}\" y=\"{y}\"{attributes}>{}</text>\n", spaced(text))
}

/// Spaces at the start of a text, or several together, would collapse.
fn spaced(text: &str) -> String {
    let is_collapsing = text.starts_with(' ') || text.contains("  ");
    if is_collapsing { markup(text).replace(' ', "&#160;") } else { markup(text) }
}

fn stroke(path: &str, colour: &str) -> String {
    format!("<path d=\"{path}\" fill=\"none\" stroke=\"{colour}\"/>\n")
}
