//! A tree as boxes and lines, in its own coordinates. Moving the camera does not redraw it.

use super::items::{Items, Look};
use protocol::{DrawnNode, Fold, Shape};
use std::fmt::Write;
use yew::prelude::*;

/// From the bottom of a line of text up to its baseline.
const DESCENT: i32 = 3;
/// How far the box behind a folded node shows.
const STACK: i32 = 3;
/// Lines that reach further sideways lie too flat to tell apart, and are drawn as a bracket.
const WIDEST_FAN: i32 = 150;

#[derive(PartialEq, Properties)]
pub struct PictureProps {
    pub items: Items,
}

#[component]
pub fn Picture(PictureProps { items }: &PictureProps) -> Html {
    let nodes = &items.view.nodes;
    let (plain, lit) = edges(nodes);
    html! {
        <>
            <path class="edges" d={plain} />
            <path class="edges to-lit" d={lit} />
            {items.render("g", |index, node, _| boxed(node, items.is_chosen && items.current == Some(index)))}
        </>
    }
}

/// The lines from parents to children: all the others, and those that lead to a lit node.
fn edges(nodes: &[DrawnNode]) -> (String, String) {
    let top = |node: &DrawnNode| node.y - node.field.as_ref().map_or(0, |_| DrawnNode::FIELD_LINE);
    let row_bottom = |y: i32| {
        nodes.iter().filter(|node| node.y == y).map(|node| y + node.height).max().unwrap_or(y)
    };
    // For each parent: where its lines can fan out without crossing a taller box, and how far they do.
    let mut fans: Vec<Option<(i32, i32)>> = vec![None; nodes.len()];
    let links = || nodes.iter().enumerate().filter_map(|(at, it)| Some((at, it.parent? as usize)));
    for (child, parent) in links() {
        let (_, reach) = fans[parent].get_or_insert_with(|| (row_bottom(nodes[parent].y), 0));
        *reach = (nodes[child].x - nodes[parent].x).abs().max(*reach);
    }
    let mut leads_to_lit: Vec<bool> = nodes.iter().map(|node| node.is_lit).collect();
    let (mut plain, mut lit) = (String::new(), String::new());
    for (child, parent) in links().rev() {
        leads_to_lit[parent] |= leads_to_lit[child];
        let path = if leads_to_lit[child] { &mut lit } else { &mut plain };
        let (from, (x, y)) = (&nodes[parent], (nodes[child].x, top(&nodes[child])));
        let (fork, reach) = fans[parent].unwrap_or_default();
        write!(path, "M{} {}", from.x, from.y + from.height).ok();
        match reach > WIDEST_FAN {
            true => write!(path, "V{}H{x}V{y}", (fork + y) / 2).ok(),
            false => write!(path, "V{fork}L{x} {y}").ok(),
        };
    }
    (plain, lit)
}

fn boxed(node: &DrawnNode, has_handle: bool) -> Look {
    let DrawnNode { width, height, .. } = *node;
    let radius = if node.shape == Shape::Rule { "10" } else { "4" };
    let rect = |class: &'static str, shift: i32| {
        html! {
            <rect
                {class}
                x={(shift - width / 2).to_string()}
                y={shift.to_string()}
                width={width.to_string()}
                height={height.to_string()}
                rx={radius}
            />
        }
    };
    let line =
        |number: i32| (DrawnNode::PADDING + number * DrawnNode::TITLE_LINE - DESCENT).to_string();
    let content = html! {
        <>
            if node.fold == Fold::Closed {
                {rect("behind", STACK)}
            }
            {rect("box", 0)}
            <text class="title" y={line(1)}>
                if let Some((first, second)) = node.wrap.map(|at| node.title.split_at(at as usize)) {
                    {first}<tspan x="0" y={line(2)}>{second}</tspan>
                } else {
                    {&node.title}
                }
            </text>
            if let Some(note) = &node.note {
                <text class="note" y={(height - DrawnNode::PADDING - DESCENT + 1).to_string()}>{note}</text>
            }
            if let Some(field) = &node.field {
                <text class="field" y={(-DESCENT - 1).to_string()}>{field}</text>
            }
            if has_handle && node.fold == Fold::Open {
                <g class="handle" transform={format!("translate({} 0)", width / 2)}>
                    <circle r="7" />
                    <path d="M-3 0h6" />
                </g>
            }
        </>
    };
    Look { transform: Some(format!("translate({} {})", node.x, node.y)), style: None, content }
}
