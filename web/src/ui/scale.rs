//! Present mode draws the page larger. The browser then gives places in the screen's pixels, and
//! sizes and scrolling in the page's own. These give the page's.

use super::{Point, document};
use crate::IS_WHOLE;
use wasm_bindgen::JsCast;
use web_sys::{DomRect, Element, HtmlElement, MouseEvent};

pub fn scale() -> f64 {
    let measure = || {
        let page: HtmlElement = document().query_selector(".is-presenting").ok()??.unchecked_into();
        page.style().get_property_value("--scale").ok()?.parse().ok()
    };
    if IS_WHOLE { measure().unwrap_or(1.0) } else { 1.0 }
}

pub fn bounds(element: &Element) -> DomRect {
    let (seen, scale) = (element.get_bounding_client_rect(), scale());
    if IS_WHOLE && scale != 1.0 {
        seen.set_x(seen.x() / scale);
        seen.set_y(seen.y() / scale);
        seen.set_width(seen.width() / scale);
        seen.set_height(seen.height() / scale);
    }
    seen
}

pub fn pointer(event: &MouseEvent) -> Point {
    [f64::from(event.client_x()) / scale(), f64::from(event.client_y()) / scale()]
}
