use super::{FAULT, INK, MUTED, Picture, stroke, text};
use crate::figure::parent;
use base::syntax::Mark;
use protocol::{DrawnNode, Shape, TreeView};
use std::collections::BTreeMap;

/// From the bottom of a line of text up to its baseline.
const DESCENT: i32 = 3;
/// Lines that reach further sideways lie too flat to tell apart, and are drawn as a bracket.
const WIDEST_FAN: i32 = 150;

pub(super) fn draw(view: &TreeView) -> Picture {
    let boxes = String::from_iter(view.nodes.iter().map(boxed));
    let elements = format!("{}<g text-anchor=\"middle\">\n{boxes}</g>\n", edges(&view.nodes));
    Picture { elements, width: view.width, height: view.height }
}

/// What the tree's marks mean, if it has any.
pub(super) fn key(view: &TreeView) -> Option<String> {
    let marks = [
        (Mark::Inserted, "A dashed token was inserted."),
        (Mark::Skipped, "A token that is struck through was skipped."),
        (Mark::Unread, "A dotted token was not read."),
    ];
    let used = marks.iter().filter(|it| view.nodes.iter().any(|node| node.mark == it.0));
    let key = Vec::from_iter(used.map(|it| it.1)).join(" ");
    (!key.is_empty()).then_some(key)
}

fn edges(nodes: &[DrawnNode]) -> String {
    // Lines fan out only below the tallest box of a row.
    let (mut bottoms, mut reaches) = (BTreeMap::new(), vec![0; nodes.len()]);
    for node in nodes {
        let bottom = bottoms.entry(node.y).or_insert(0);
        *bottom = (node.y + node.height).max(*bottom);
        if let Some(parent) = parent(node) {
            reaches[parent] = (node.x - nodes[parent].x).abs().max(reaches[parent]);
        }
    }
    let edge = |node: &DrawnNode| {
        let (from, reach) = parent(node).map(|parent| (&nodes[parent], reaches[parent]))?;
        let (x, y) = (node.x, node.y - node.field.as_ref().map_or(0, |_| DrawnNode::FIELD_LINE));
        let (start, fork) = (format!("M{} {}", from.x, from.y + from.height), bottoms[&from.y]);
        Some(match reach > WIDEST_FAN {
            true => format!("{start}V{}H{x}V{y}", (fork + y) / 2),
            false => format!("{start}V{fork}L{x} {y}"),
        })
    };
    stroke(&String::from_iter(nodes.iter().filter_map(edge)), MUTED)
}

fn boxed(node: &DrawnNode) -> String {
    let DrawnNode { x, y, width, height, .. } = *node;
    let (radius, fill) = if node.shape == Shape::Rule { (10, "#e5ebfb") } else { (4, "#fff") };
    let (colour, line) = match node.mark {
        Mark::Typed => (if node.is_found { INK } else { MUTED }, ""),
        Mark::Inserted => (FAULT, " stroke-dasharray=\"4 3\""),
        Mark::Skipped => (FAULT, ""),
        Mark::Unread => (MUTED, " stroke-dasharray=\"1 2\""),
    };
    let (left, pen) = (x - width / 2, if node.is_found { " stroke-width=\"2.5\"" } else { "" });
    let mut elements = format!(
        "<rect x=\"{left}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" rx=\"{radius}\" \
         fill=\"{fill}\" stroke=\"{colour}\"{line}{pen}/>\n"
    );
    let (first, second) = node.title.split_at(node.wrap.map_or(node.title.len(), |at| at as usize));
    for (number, title) in (1..).zip([first, second]).filter(|line| !line.1.is_empty()) {
        let baseline = y + DrawnNode::PADDING + number * DrawnNode::TITLE_LINE - DESCENT;
        elements += &text((x, baseline), " font-size=\"13\"", title);
    }
    let small = format!(" font-size=\"11\" fill=\"{MUTED}\"");
    let note_baseline = y + height - DrawnNode::PADDING - DESCENT + 1;
    elements.extend(node.note.iter().map(|note| text((x, note_baseline), &small, note)));
    elements.extend(node.field.iter().map(|field| text((x, y - DESCENT - 1), &small, field)));
    if node.mark == Mark::Skipped {
        elements += &stroke(&format!("M{left} {}l{width} {}", y + height, -height), FAULT);
    }
    elements
}
