//! A tree as boxes and lines, in its own coordinates. Moving the camera does not redraw it.

use super::items::Items;
use protocol::{DrawnNode, Fold, Shape};
use std::fmt::Write;
use yew::prelude::*;
use yew::virtual_dom::VTag;

/// From the bottom of a line of text up to its baseline.
const DESCENT: i32 = 3;
/// How far the box behind a folded node shows.
const STACK: i32 = 3;

#[derive(PartialEq, Properties)]
pub struct PictureProps {
    pub items: Items,
}

#[component]
pub fn Picture(PictureProps { items }: &PictureProps) -> Html {
    let nodes = &items.view.nodes;
    let mut leads_to_lit: Vec<bool> = nodes.iter().map(|node| node.is_lit).collect();
    let (mut plain, mut lit) = (String::new(), String::new());
    for (index, node) in nodes.iter().enumerate().rev() {
        let Some(parent) = node.parent.map(|parent| parent as usize) else { continue };
        leads_to_lit[parent] |= leads_to_lit[index];
        let from = &nodes[parent];
        let end = node.y - node.field.as_ref().map_or(0, |_| DrawnNode::FIELD_LINE);
        let edges = if leads_to_lit[index] { &mut lit } else { &mut plain };
        write!(edges, "M{} {}L{} {end}", from.x, from.y + from.height, node.x).ok();
    }
    html! {
        <>
            <path class="edges" d={plain} />
            <path class="edges to-lit" d={lit} />
            {items.render(|index, node, _| boxed(node, items.current == Some(index)))}
        </>
    }
}

fn boxed(node: &DrawnNode, is_current: bool) -> VTag {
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
    let mut group = VTag::new("g");
    group.add_attribute("transform", format!("translate({} {})", node.x, node.y));
    group.add_child(html! {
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
            if is_current && node.fold == Fold::Open {
                <g class="handle" transform={format!("translate({} 0)", width / 2)}>
                    <title>{"Fold"}</title>
                    <circle r="7" />
                    <path d="M-3 0h6" />
                </g>
            }
        </>
    });
    group
}
