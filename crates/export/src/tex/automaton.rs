//! A diagram for TikZ's `automata` library, with its states where the page has them.

use super::heading;
use super::text::typewriter;
use base::limits;
use protocol::{DiagramBlock, DrawnEdge, DrawnState, Look, StateBox};
use render::graph::text_width;
use std::collections::BTreeSet;

/// At this scale, the typewriter font of 10 points is no wider than the page's.
const PIXELS_PER_CM: f32 = 37.0;
const FONT: &str = "\\fontsize{10}{10.7}\\ttfamily\\frenchspacing";
/// An edge whose route strays no further from the straight line may be that line.
const STRAY: f32 = 40.0;
/// A slanting edge has room for a label of this many pixels.
const SHORT_LABEL: i32 = 24;

type Point = (i32, i32);

pub fn write(block: &DiagramBlock, lines: &[String]) -> Result<String, String> {
    let view = &block.view;
    if view.width.max(view.height) as f32 > limits::TIKZ_CM as f32 * PIXELS_PER_CM {
        let limit = limits::TIKZ_CM;
        return Err(format!(
            "This diagram is past TeX's limit of {limit} cm for a picture. Try SVG or DOT."
        ));
    }
    let mut tex = format!(
        "\\begin{{tikzpicture}}[>=stealth, auto, initial text={{}}, font={FONT},\n    \
         every state/.style={{minimum size={}cm, inner sep=0pt}},\n    \
         accepting/.style={{double, double distance=1.5pt, outer sep=1pt}}]\n",
        length(2 * view.radius)
    );
    let picture = Picture { block, pairs: view.edges.iter().map(|it| (it.from, it.to)).collect() };
    tex.extend(
        view.states
            .iter()
            .enumerate()
            .map(|(index, state)| picture.state(state, block.boxes.get(index))),
    );
    tex.extend(view.edges.iter().filter_map(|edge| picture.edge(edge)));
    Ok(tex + &heading(lines) + "\\end{tikzpicture}\n")
}

struct Picture<'a> {
    block: &'a DiagramBlock,
    /// The ends of each edge.
    pairs: BTreeSet<(Option<u32>, u32)>,
}

impl Picture<'_> {
    fn state(&self, state: &DrawnState, boxed: Option<&StateBox>) -> String {
        let mut options = "state".to_owned();
        options.extend(self.pairs.contains(&(None, state.state)).then_some(", initial"));
        options.extend(state.is_accepting.then_some(", accepting"));
        if !state.caption.is_empty() {
            options += &format!(", label={{below:{{{}}}}}", typewriter(&state.caption));
        }
        let mut content = typewriter(&state.name);
        if let Some(StateBox { size, lines }) = boxed {
            let (width, height) = (length(size.0), length(size.1));
            options += &format!(
                ", rectangle, rounded corners, align=left, minimum width={width}cm, minimum height={height}cm"
            );
            let line = |(text, look): &(String, Look)| match look {
                Look::Muted => format!("\\textsl{{{}}}", typewriter(text)),
                _ => typewriter(text),
            };
            content = Vec::from_iter(lines.iter().map(line)).join("\\\\\n    ");
        }
        format!(
            "  \\node[{options}] (s{}) at {} {{{content}}};\n",
            state.state,
            self.place(state.centre)
        )
    }

    fn edge(&self, edge: &DrawnEdge) -> Option<String> {
        let (from, to, label) = (edge.from?, edge.to, typewriter(&edge.label));
        let route = points(&edge.line);
        if self.block.boxes.is_empty() && from == to {
            return Some(format!(
                "  \\path[->] (s{from}) edge[loop above] node {{{label}}} (s{to});\n"
            ));
        } else if self.can_be_straight(edge, &route) == Some(true) {
            let side = if self.centre(from)?.0 > self.centre(to)?.0 { "[swap]" } else { "" };
            return Some(format!("  \\path[->] (s{from}) edge node{side} {{{label}}} (s{to});\n"));
        }
        let mut path = format!("(s{from})");
        let curves = route.get(1..)?.chunks_exact(3);
        let last = curves.len();
        for (number, curve) in (1..).zip(curves) {
            let end = if number == last { format!("(s{to})") } else { self.place(curve[2]) };
            let [first, second] = [curve[0], curve[1]].map(|it| self.place(it));
            let is_straight = curve[0] == curve[1] && number != 1 && number != last;
            path += &match is_straight {
                true => format!(" -- {end}"),
                false => format!("\n    .. controls {first} and {second} .. {end}"),
            };
        }
        Some(format!(
            "  \\draw[->] {path};\n  \\node at {} {{{label}}};\n",
            self.place(edge.label_centre)
        ))
    }

    /// A plain `edge` follows its states when someone moves them, so it is better wherever it fits.
    fn can_be_straight(&self, edge: &DrawnEdge, route: &[Point]) -> Option<bool> {
        let (from, to, view) = (edge.from?, edge.to, &self.block.view);
        let ends = (self.centre(from)?, self.centre(to)?);
        let strays = route.iter().map(|&point| distance(point, ends)).fold(0.0, f32::max);
        let mut others = view.states.iter().filter(|it| it.state != from && it.state != to);
        Some(
            self.block.boxes.is_empty()
                && (strays < 1.0 || !self.pairs.contains(&(Some(to), from)))
                && (ends.0.1 == ends.1.1 || text_width(&edge.label) <= SHORT_LABEL)
                && strays <= STRAY
                && others.all(|it| distance(it.centre, ends) > (2 * view.radius) as f32),
        )
    }

    fn centre(&self, state: u32) -> Option<Point> {
        self.block.view.states.iter().find(|it| it.state == state).map(|it| it.centre)
    }

    fn place(&self, (x, y): Point) -> String {
        let (left, top) = self.block.view.origin;
        format!("({},{})", length(x - left), length(top - y))
    }
}

fn length(pixels: i32) -> String {
    format!("{:.2}", pixels as f32 / PIXELS_PER_CM)
}

/// The start of an SVG path of cubic curves, and then three points for each.
fn points(path: &str) -> Vec<Point> {
    let point =
        |pair: &str| pair.split_once(',').and_then(|(x, y)| x.parse().ok().zip(y.parse().ok()));
    path.split(['M', 'C', ' ']).filter_map(point).collect()
}

/// From a point to the line between two others.
fn distance(point: Point, (start, end): (Point, Point)) -> f32 {
    let from_start = |(x, y): Point| ((x - start.0) as f32, (y - start.1) as f32);
    let ((x, y), (across, down)) = (from_start(point), from_start(end));
    let along =
        ((x * across + y * down) / (across * across + down * down).max(1.0)).clamp(0.0, 1.0);
    (x - along * across).hypot(y - along * down)
}
