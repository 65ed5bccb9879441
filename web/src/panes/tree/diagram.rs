//! A tree as a picture that can be moved and zoomed.

use super::camera::{Camera, Point};
use super::gestures::Gestures;
use super::items::Items;
use super::picture::Picture;
use crate::model::Action;
use crate::ui::{Size, closest, use_dispatch, use_size};
use protocol::TreeView;
use std::rc::Rc;
use web_sys::Element;
use yew::prelude::*;

const ZOOM_STEP: f64 = 1.25;
/// Pixels of scrolling that double the size, and that a wheel's line stands for.
const WHEEL_DOUBLING: f64 = 200.0;
const WHEEL_LINE: f64 = 30.0;

#[derive(PartialEq, Properties)]
pub struct DiagramProps {
    pub items: Items,
    pub opening: u32,
}

/// The camera, and what it was last aimed at.
struct Scene {
    camera: Camera,
    view: Rc<TreeView>,
    pane: Size,
    opening: u32,
    gestures: Gestures,
}

impl Scene {
    fn new(view: Rc<TreeView>, pane: Size, opening: u32) -> Scene {
        let camera = Camera::framing(&view, pane);
        Scene { camera, view, pane, opening, gestures: Gestures::default() }
    }

    fn show(&mut self, view: &Rc<TreeView>, pane: Size, opening: u32) {
        if (self.pane, self.opening) != (pane, opening) {
            *self = Scene::new(view.clone(), pane, opening);
        } else if !Rc::ptr_eq(&self.view, view) {
            self.camera.follow(&self.view, view, pane);
            self.view = view.clone();
        }
    }

    fn zoom(&mut self, factor: f64) {
        let middle = [self.pane.width, self.pane.height].map(|length| f64::from(length) / 2.0);
        self.camera.zoom(factor, middle);
    }

    fn fit(&mut self) {
        self.camera = Camera::fitting(&self.view, self.pane);
    }
}

#[component]
pub fn Diagram(&DiagramProps { ref items, opening }: &DiagramProps) -> Html {
    let (dispatch, redraw, canvas) = (use_dispatch(), use_force_update(), use_node_ref());
    let pane = use_size(&canvas);
    let scene = use_mut_ref(|| Scene::new(items.view.clone(), pane, opening));
    scene.borrow_mut().show(&items.view, pane, opening);

    // Makes a listener from a function that returns whether it moved the camera.
    let on = |handle: fn(&mut Scene, &Element, &Event) -> bool| {
        let (scene, canvas, redraw) = (scene.clone(), canvas.clone(), redraw.clone());
        Callback::from(move |event: Event| {
            let Some(canvas) = canvas.cast() else { return };
            let has_moved = handle(&mut scene.borrow_mut(), &canvas, &event);
            if has_moved {
                redraw.force_update();
            }
        })
    };
    let button = |name: &'static str, label: &'static str, change: fn(&mut Scene)| {
        let (scene, redraw) = (scene.clone(), redraw.clone());
        let onclick = move |_| {
            change(&mut scene.borrow_mut());
            redraw.force_update();
        };
        html! { <button aria-label={name} {onclick}>{label}</button> }
    };
    let Camera { origin: [x, y], scale, .. } = scene.borrow().camera;
    let transform =
        format!("translate({} {}) scale({}e-3)", x as i32, y as i32, (scale * 1e3) as i32);
    html! {
        <div class="diagram" ref={canvas.clone()}>
            <div
                class="canvas"
                role="tree"
                tabindex="0"
                aria-label={format!("{} diagram", items.tree.pane().title())}
                aria-activedescendant={items.current.map(|index| items.id(index))}
                onclick={items.on_click(&dispatch)}
                onkeydown={items.on_key(&dispatch)}
                onmousemove={items.on_hover(&dispatch)}
                onmouseleave={dispatch.reform(|_| Action::Hover(None))}
                onpointerdown={on(press).reform(Into::into)}
                onpointermove={on(drag).reform(Into::into)}
                onpointerup={on(release).reform(Into::into)}
                onpointercancel={on(release).reform(Into::into)}
                onwheel={on(wheel).reform(Into::into)}
            >
                <svg role="none">
                    <g {transform}><Picture items={items.clone()} /></g>
                </svg>
            </div>
            <div class="zoom">
                {button("Zoom out", "−", |scene| scene.zoom(1.0 / ZOOM_STEP))}
                {button("Zoom in", "+", |scene| scene.zoom(ZOOM_STEP))}
                {button("Fit", "Fit", Scene::fit)}
            </div>
        </div>
    }
}

fn place(canvas: &Element, event: &MouseEvent) -> Point {
    let corner = canvas.get_bounding_client_rect();
    [f64::from(event.client_x()) - corner.left(), f64::from(event.client_y()) - corner.top()]
}

fn pointer(event: &Event) -> &PointerEvent {
    wasm_bindgen::JsCast::unchecked_ref(event)
}

fn press(scene: &mut Scene, canvas: &Element, event: &Event) -> bool {
    let event = pointer(event);
    if event.button() == 0 {
        scene.gestures.press(event.pointer_id(), place(canvas, event), event.is_primary());
    }
    false
}

fn drag(scene: &mut Scene, canvas: &Element, event: &Event) -> bool {
    let (event, Scene { gestures, camera, .. }) = (pointer(event), scene);
    let has_moved =
        event.buttons() != 0 && gestures.drag(event.pointer_id(), place(canvas, event), camera);
    // Only now, or a plain click would no longer reach its node.
    if let Some(surface) = closest(event, ".canvas").filter(|_| has_moved) {
        surface.set_pointer_capture(event.pointer_id()).ok();
    }
    has_moved
}

fn release(scene: &mut Scene, _: &Element, event: &Event) -> bool {
    scene.gestures.release(pointer(event).pointer_id());
    false
}

fn wheel(scene: &mut Scene, canvas: &Element, event: &Event) -> bool {
    // In someone else's page, the wheel is theirs until the tree is clicked.
    if closest(event, ".is-embedded .canvas:not(:focus)").is_some() {
        return false;
    }
    let event: &WheelEvent = wasm_bindgen::JsCast::unchecked_ref(event);
    event.prevent_default();
    let unit = if event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL { 1.0 } else { WHEEL_LINE };
    let [x, y] = [event.delta_x(), event.delta_y()].map(|delta| -delta * unit);
    if event.ctrl_key() || event.meta_key() {
        scene.camera.zoom((y / WHEEL_DOUBLING).exp2(), place(canvas, event));
    } else {
        scene.camera.pan([x, y]);
    }
    true
}
