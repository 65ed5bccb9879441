//! Which part of a picture a pane shows, and how large.

use super::{Size, bounds, closest, pointer};
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

const LARGEST: f64 = 4.0;
const ZOOM_STEP: f64 = 1.25;
/// Pixels of scrolling that double the size, and that a wheel's line stands for.
const WHEEL_DOUBLING: f64 = 200.0;
const WHEEL_LINE: f64 = 30.0;

pub type Point = [f64; 2];

/// A point `p` of the picture is at `origin + scale * p` in the pane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub origin: Point,
    pub scale: f64,
    /// Once the person has moved it, it no longer keeps the whole picture in sight.
    pub is_manual: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Zoom {
    Out,
    In,
    Fit,
}

impl Camera {
    pub const SMALLEST: f64 = 0.02;

    pub fn pan(&mut self, by: Point) {
        self.origin = [0, 1].map(|axis| self.origin[axis] + by[axis]);
        self.is_manual = true;
    }

    /// `about` is the point of the pane that stays still.
    pub fn zoom(&mut self, factor: f64, about: Point) {
        let held = self.to_picture(about);
        self.scale = (self.scale * factor).clamp(Camera::SMALLEST, LARGEST);
        self.put(held, about);
        self.is_manual = true;
    }

    pub fn step_zoom(&mut self, is_in: bool, pane: Size) {
        let middle = [pane.width, pane.height].map(|length| f64::from(length) / 2.0);
        self.zoom(if is_in { ZOOM_STEP } else { 1.0 / ZOOM_STEP }, middle);
    }

    /// Returns whether it moved.
    pub fn wheel(&mut self, canvas: &Element, event: &Event) -> bool {
        // In someone else's page, the wheel is theirs until the picture is clicked.
        if closest(event, ".is-embedded .canvas:not(:focus)").is_some() {
            return false;
        }
        let event: &WheelEvent = event.unchecked_ref();
        event.prevent_default();
        let unit = if event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL { 1.0 } else { WHEEL_LINE };
        let [x, y] = [event.delta_x(), event.delta_y()].map(|delta| -delta * unit);
        if event.ctrl_key() || event.meta_key() {
            self.zoom((y / WHEEL_DOUBLING).exp2(), place(canvas, event));
        } else {
            self.pan([x, y]);
        }
        true
    }

    pub fn to_pane(self, point: Point) -> Point {
        [0, 1].map(|axis| self.origin[axis] + self.scale * point[axis])
    }

    pub fn to_picture(self, point: Point) -> Point {
        [0, 1].map(|axis| (point[axis] - self.origin[axis]) / self.scale)
    }

    pub fn put(&mut self, point: Point, at: Point) {
        self.origin = [0, 1].map(|axis| at[axis] - self.scale * point[axis]);
    }

    /// For SVG.
    pub fn transform(self) -> String {
        let Camera { origin: [x, y], scale, .. } = self;
        format!("translate({} {}) scale({}e-3)", x as i32, y as i32, (scale * 1e3) as i32)
    }
}

/// Where in `canvas` the pointer is.
pub fn place(canvas: &Element, event: &MouseEvent) -> Point {
    let (corner, [x, y]) = (bounds(canvas), pointer(event));
    [x - corner.left(), y - corner.top()]
}

pub fn zoom_buttons(on_zoom: &Callback<Zoom>) -> Html {
    let button = |name: &'static str, label: &'static str, zoom: Zoom| {
        html! { <button aria-label={name} onclick={on_zoom.reform(move |_| zoom)}>{label}</button> }
    };
    html! {
        <div class="zoom">
            {button("Zoom out", "−", Zoom::Out)}
            {button("Zoom in", "+", Zoom::In)}
            {button("Fit", "Fit", Zoom::Fit)}
        </div>
    }
}
