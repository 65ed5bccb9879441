//! The gap between two panes, which shares out their room when it is dragged.

use super::{Relay, bounds, document};
use crate::layout::PaneId;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

/// In pixels.
const LOWEST: f64 = 72.0;
const NARROWEST: f64 = 180.0;
const KEY_STEP: f64 = 24.0;

#[derive(PartialEq, Properties)]
pub struct SplitterProps {
    /// The pane before it, which it is named after.
    pub after: PaneId,
    pub is_upright: bool,
    pub is_hidden: bool,
}

#[component]
pub fn Splitter(&SplitterProps { after, is_upright, is_hidden }: &SplitterProps) -> Html {
    let node = use_node_ref();
    let percent = use_state_eq(|| 50);
    let shift = {
        let (node, percent) = (node.clone(), percent.setter());
        Callback::from(move |by: f64| {
            if let Some(share) = node.cast().and_then(|gap| shift(&gap, is_upright, by)) {
                percent.set((share * 100.0) as i32);
            }
        })
    };
    let onpointerdown = {
        let node = node.clone();
        move |event: PointerEvent| {
            node.cast::<Element>().and_then(|gap| gap.set_pointer_capture(event.pointer_id()).ok());
        }
    };
    let onpointermove = shift.relay({
        let node = node.clone();
        move |event: PointerEvent| {
            let gap =
                node.cast::<Element>().filter(|it| it.has_pointer_capture(event.pointer_id()))?;
            let gap = bounds(&gap);
            Some(match is_upright {
                true => super::pointer(&event)[0] - gap.left().midpoint(gap.right()),
                false => super::pointer(&event)[1] - gap.top().midpoint(gap.bottom()),
            })
        }
    });
    let onkeydown = shift.relay(|event: KeyboardEvent| match event.key().as_str() {
        "ArrowLeft" | "ArrowUp" => Some(-KEY_STEP),
        "ArrowRight" | "ArrowDown" => Some(KEY_STEP),
        _ => None,
    });
    html! {
        <div
            ref={node}
            class="splitter"
            role="separator"
            tabindex="0"
            hidden={is_hidden}
            aria-label={format!("{} of {}", if is_upright { "Width" } else { "Height" }, after.title())}
            aria-orientation={if is_upright { "vertical" } else { "horizontal" }}
            aria-valuenow={percent.to_string()}
            onfocus={shift.reform(|_| 0.0)}
            {onpointerdown}
            {onpointermove}
            {onkeydown}
        />
    }
}

/// Moves room from one neighbour to the other, and returns the first one's share of it.
fn shift(gap: &Element, is_upright: bool, by: f64) -> Option<f64> {
    let size = |element: &Element| {
        let place = bounds(element);
        if is_upright { place.width() } else { place.height() }
    };
    let side = |step: fn(&Element) -> Option<Element>| -> Vec<(Element, f64)> {
        let is_pane = |it: &Element| !it.has_attribute("hidden") && it.class_name() != "splitter";
        let panes = std::iter::successors(step(gap), step).filter(is_pane);
        panes.map(|pane| (pane.clone(), size(&pane))).collect()
    };
    let mut before = side(Element::previous_element_sibling);
    let mut after = side(Element::next_element_sibling);
    let (first, second) = (&mut before.first_mut()?.1, &mut after.first_mut()?.1);
    let least = if is_upright { NARROWEST } else { LOWEST };
    let by = by.max((least - *first).min(0.0)).min((*second - least).max(0.0));
    (*first, *second) = (*first + by, *second - by);
    let share = *first / (*first + *second);
    // Proportions, unlike lengths, still hold when the window is resized.
    for (pane, size) in before.iter().chain(&after).filter(|_| by != 0.0) {
        let flex = format!("{} 1 0px", size.round() as i32);
        pane.dyn_ref::<HtmlElement>()?.style().set_property("--dragged", &flex).ok()?;
    }
    Some(share)
}

const SHARERS: &str = ".column, .row, .pane";

fn sharers() -> Vec<Element> {
    let Ok(all) = document().query_selector_all(SHARERS) else { return Vec::new() };
    (0..all.length()).filter_map(|index| all.item(index)?.dyn_into().ok()).collect()
}

/// The class and the style of each pane or column that a splitter has resized.
pub fn dragged_shares() -> Vec<(String, String)> {
    sharers().iter().filter_map(|it| Some((it.class_name(), it.get_attribute("style")?))).collect()
}

pub fn restore_shares(shares: &[(String, String)]) {
    // Later classes tell only of a passing state.
    let is_same = |a: &str, b: &str| a.split(' ').take(2).eq(b.split(' ').take(2));
    for element in sharers() {
        if let Some((_, style)) = shares.iter().find(|it| is_same(&it.0, &element.class_name())) {
            element.set_attribute("style", style).ok();
        }
    }
}
