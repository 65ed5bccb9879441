//! A graph that has been laid out, as the page draws it.

use automata::State;
use protocol::{DiagramView, DrawnEdge, DrawnState};
use render::graph::{Edge, Graph, Layout, Node, Point, Route};

/// Node `n` is `states[n]`, and `descriptions` has each edge's label in full.
pub fn view(
    graph: &Graph,
    layout: &Layout,
    states: &[State],
    is_final: &dyn Fn(State) -> bool,
    descriptions: Vec<String>,
) -> DiagramView {
    let state = |((state, node), &Point { x, y }): ((&State, &Node), &Point)| DrawnState {
        state: state.0,
        name: node.name.clone(),
        caption: node.caption.clone(),
        centre: (x, y),
        is_accepting: is_final(*state),
    };
    let arrow = |route: &Route, from: Option<u32>, to: usize, label, description| DrawnEdge {
        from,
        to: states[to].0,
        line: route.line_path(),
        head: route.head_path(),
        label,
        description,
        label_centre: (route.label.x, route.label.y),
    };
    let edge = |((edge, route), description): ((&Edge, &Route), String)| {
        arrow(route, Some(states[edge.from].0), edge.to, edge.label.clone(), description)
    };
    let start = layout.start_arrow.as_ref().zip(graph.start());
    let start = start.map(|(route, to)| arrow(route, None, to, String::new(), String::new()));
    let edges = graph.edges.iter().zip(&layout.edges).zip(descriptions).map(edge);
    DiagramView {
        origin: (layout.origin.x, layout.origin.y),
        width: layout.width,
        height: layout.height,
        radius: layout.radius,
        edges: start.into_iter().chain(edges).collect(),
        states: states.iter().zip(&graph.nodes).zip(&layout.nodes).map(state).collect(),
    }
}
