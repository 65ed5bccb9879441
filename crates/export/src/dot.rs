//! Trees and diagrams for Graphviz, which lays them out itself unless a person has.

use crate::figure::{parent, remarks};
use crate::{Body, Headed, plain_prose};
use base::syntax::Mark;
use base::words::visible;
use protocol::{DiagramBlock, DrawnNode, DrawnState, Look, Shape};

/// Graphviz reads no string of more than 16,384 bytes, so a long one is written as a sum.
const STRING_CHARS: usize = 1_000;
const FONT: &str = "fontname=\"Courier\"";

pub fn write(figures: &[Headed]) -> String {
    let mut graphs = Vec::new();
    for Headed { title, lines, body } in figures {
        let mut statements = vec![format!("node [{FONT}]"), format!("edge [{FONT}]")];
        if !lines.is_empty() {
            let heading = string(lines.iter().map(|line| plain_prose(line)), "\\n");
            statements.push(format!("graph [label={heading}, labelloc=t, fontname=\"Helvetica\"]"));
        }
        match body {
            Body::Tree(view) => tree(&view.nodes, &mut statements),
            Body::Diagram(block) => diagram(block, &mut statements),
            Body::Table(_) => continue,
        }
        let statements = String::from_iter(statements.iter().map(|it| format!("  {it};\n")));
        graphs.push(format!("digraph {} {{\n{statements}}}\n", line(title)));
    }
    graphs.join("\n")
}

fn tree(nodes: &[DrawnNode], statements: &mut Vec<String>) {
    statements.push("graph [ordering=out, ranksep=0.35]".to_owned());
    statements.push("node [shape=box, width=0.3, height=0.3]".to_owned());
    statements.push("edge [arrowhead=none, fontsize=10]".to_owned());
    for (index, node) in nodes.iter().enumerate() {
        let label = string([node.title.clone()].into_iter().chain(remarks(node)), "\\n");
        let style = match (node.mark, node.shape) {
            (Mark::Inserted, _) => ", style=dashed",
            (Mark::Skipped | Mark::Unread, _) => ", style=dotted",
            (_, Shape::Rule) => ", style=rounded",
            _ => "",
        };
        statements.push(format!("n{index} [label={label}{style}]"));
        let field = node.field.as_ref().map(|field| format!(" [label={}]", line(field)));
        let edge = |parent| format!("n{parent} -> n{index}{}", field.unwrap_or_default());
        statements.extend(parent(node).map(edge));
    }
}

fn diagram(block: &DiagramBlock, statements: &mut Vec<String>) {
    let layout =
        if block.is_placed { "layout=neato, inputscale=72, splines=true" } else { "rankdir=LR" };
    statements.push(format!("graph [{layout}]"));
    let position = |(x, y): (i32, i32)| match block.is_placed {
        true => format!(", pos=\"{x},{}!\"", -y),
        false => String::new(),
    };
    for (index, state) in block.view.states.iter().enumerate() {
        let DrawnState { name, caption, centre, is_accepting, .. } = state;
        let mut attributes = match block.boxes.get(index) {
            Some(boxed) => {
                let lines = boxed.lines.iter().map(|line| line.0.clone()).chain([String::new()]);
                let has_conflict = boxed.lines.iter().any(|line| line.1 == Look::Error);
                let pen = if has_conflict { ", penwidth=2.5" } else { "" };
                format!("shape=box, style=rounded{pen}, label={}", string(lines, "\\l"))
            }
            None if *is_accepting => format!("shape=doublecircle, label={}", line(name)),
            None => format!("shape=circle, label={}", line(name)),
        };
        attributes.extend((!caption.is_empty()).then(|| format!(", xlabel={}", line(caption))));
        statements.push(format!("s{} [{attributes}{}]", state.state, position(*centre)));
    }
    for edge in &block.view.edges {
        if let Some(from) = edge.from {
            statements.push(format!("s{from} -> s{} [label={}]", edge.to, line(&edge.label)));
        } else if let Some(start) = block.view.states.iter().find(|it| it.state == edge.to) {
            let tail = position((start.centre.0 - block.view.radius - 40, start.centre.1));
            statements.push(format!("start [shape=none, label=\"\", width=0, height=0{tail}]"));
            statements.push(format!("start -> s{}", edge.to));
        }
    }
}

fn line(text: &str) -> String {
    string([text.to_owned()].into_iter(), "")
}

fn string(lines: impl Iterator<Item = String>, line_break: &str) -> String {
    let (mut string, mut length) = ("\"".to_owned(), 0);
    for (index, line) in lines.enumerate() {
        string += if index == 0 { "" } else { line_break };
        for c in visible(&line).chars() {
            match c {
                '"' | '\\' => string.extend(['\\', c]),
                '&' => string += "&amp;",
                _ => string.push(c),
            }
            length += 1;
            string += if length % STRING_CHARS == 0 { "\" + \"" } else { "" };
        }
    }
    string + "\""
}
