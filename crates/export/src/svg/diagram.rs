use super::{FAULT, INK, MUTED, Picture, stroke, text};
use protocol::{DiagramBlock, DrawnState, Look, StateBox};
use render::graph::{LINE, boxes::PADDING};

const CENTRED: &str = " text-anchor=\"middle\"";
/// From the middle of a line of text down to its baseline.
const BASELINE: i32 = 4;

pub(super) fn draw(DiagramBlock { view, boxes, .. }: &DiagramBlock) -> Picture {
    let mut elements =
        format!("<g transform=\"translate({} {})\">\n", -view.origin.0, -view.origin.1);
    for edge in &view.edges {
        elements += &format!("{}<path d=\"{}\"/>\n", stroke(&edge.line, INK), edge.head);
    }
    for (index, state) in view.states.iter().enumerate() {
        elements += &match boxes.get(index) {
            Some(boxed) => rectangle(state.centre, boxed),
            None => circle(state, view.radius),
        };
    }
    for edge in view.edges.iter().filter(|edge| !edge.label.is_empty()) {
        let (x, y) = edge.label_centre;
        elements += &text((x, y + BASELINE), CENTRED, &edge.label);
    }
    Picture { elements: elements + "</g>\n", width: view.width, height: view.height }
}

fn circle(state: &DrawnState, radius: i32) -> String {
    let (x, y) = state.centre;
    let ring =
        |r| format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{r}\" fill=\"#fff\" stroke=\"{INK}\"/>\n");
    let mut elements = ring(radius);
    elements.extend(state.is_accepting.then(|| ring(radius - 3)));
    elements += &text((x, y + BASELINE), CENTRED, &state.name);
    if !state.caption.is_empty() {
        elements += &text((x, y + radius + LINE / 2 + BASELINE + 1), CENTRED, &state.caption);
    }
    elements
}

fn rectangle(
    (x, y): (i32, i32),
    &StateBox { size: (width, height), ref lines }: &StateBox,
) -> String {
    let (left, top) = (x - width / 2, y - height / 2);
    let mut elements = format!(
        "<rect x=\"{left}\" y=\"{top}\" width=\"{width}\" height=\"{height}\" rx=\"5\" fill=\"#fff\" stroke=\"{INK}\"/>\n"
    );
    for (index, (line, look)) in (0..).zip(lines) {
        let style = match look {
            _ if index == 0 => " font-weight=\"bold\"".to_owned(),
            Look::Error => format!(" fill=\"{FAULT}\""),
            Look::Muted => format!(" font-style=\"italic\" fill=\"{MUTED}\""),
            _ => String::new(),
        };
        let baseline = top + PADDING + index * LINE + LINE / 2 + BASELINE;
        elements += &text((left + PADDING, baseline), &style, line);
    }
    elements
}
