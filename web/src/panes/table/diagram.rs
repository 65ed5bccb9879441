use base::words::{counted, number};
use protocol::{DiagramView, DrawnEdge, DrawnState};
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct DiagramProps {
    pub view: Rc<DiagramView>,
    /// Of the whole automaton.
    pub state_count: u32,
    /// The states before and after the move that is lit.
    pub from: Option<u32>,
    pub to: Option<u32>,
}

#[component]
pub fn Diagram(&DiagramProps { ref view, state_count, from, to }: &DiagramProps) -> Html {
    let &DiagramView { width, height, radius, .. } = &**view;
    let edge = |edge: &DrawnEdge| {
        let is_lit = (edge.from, Some(edge.to)) == (from, to);
        html! { <g class={classes!("move", is_lit.then_some("lit"))}>{edge_shapes(edge)}</g> }
    };
    let state = |state: &DrawnState| {
        let (x, y) = state.centre;
        let is = |wanted: Option<u32>| wanted == Some(state.state);
        let class = classes!("state", is(to).then_some("lit"), is(from).then_some("is-before"));
        html! { <g {class} transform={format!("translate({x} {y})")}>{state_shapes(state, radius)}</g> }
    };
    let (drawn, all) = (view.states.len(), counted(state_count as usize, "state"));
    let is_part = drawn < state_count as usize;
    html! {
        <div class={classes!("state-diagram", is_part.then_some("is-part"))} style={format!("--width:{width}px")}>
            <svg
                viewBox={format!("0 0 {width} {height}")}
                role="img"
                aria-label={format!("The same automaton as a diagram, with {all}")}
            >
                <g>{for view.edges.iter().map(edge)}</g>
                <g>{for view.states.iter().map(state)}</g>
            </svg>
            if is_part {
                <small>{format!("{} of {all}", number(drawn))}</small>
            }
        </div>
    }
}

pub fn edge_shapes(edge: &DrawnEdge) -> Html {
    let (x, y) = edge.label_centre;
    html! {
        <>
            <title>{&edge.description}</title>
            <path d={edge.line.clone()} />
            <path class="head" d={edge.head.clone()} />
            <text x={x.to_string()} y={y.to_string()}>{&edge.label}</text>
        </>
    }
}

/// Round its own centre.
pub fn state_shapes(state: &DrawnState, radius: i32) -> Html {
    html! {
        <>
            <circle r={radius.to_string()} />
            if state.is_accepting {
                <circle class="ring" r={(radius - 3).to_string()} />
            }
            <text>{&state.name}</text>
            if !state.caption.is_empty() {
                <text class="caption" y={(radius + 8).to_string()}>{&state.caption}</text>
            }
        </>
    }
}
