//! A tree as a picture that can be moved and zoomed.

use super::items::Items;
use super::picture::Picture;
use crate::model::Action;
use crate::ui::{
    Camera, Gestures, Size, Zoom, closest, place, use_dispatch, use_size, zoom_buttons,
};
use protocol::TreeView;
use std::rc::Rc;
use web_sys::Element;
use yew::prelude::*;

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

    fn zoom(&mut self, zoom: Zoom) {
        match zoom {
            Zoom::Fit => self.camera = Camera::fitting(&self.view, self.pane),
            _ => self.camera.step_zoom(zoom == Zoom::In, self.pane),
        }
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
    let on_zoom = Callback::from({
        let (scene, redraw) = (scene.clone(), redraw.clone());
        move |zoom| {
            scene.borrow_mut().zoom(zoom);
            redraw.force_update();
        }
    });
    let transform = scene.borrow().camera.transform();
    html! {
        <div class="diagram" ref={canvas.clone()}>
            <div
                class="canvas"
                role="tree"
                tabindex="0"
                aria-label={format!("{} diagram", items.name)}
                aria-activedescendant={items.current.map(|index| items.id(index))}
                onclick={items.on_click(&dispatch)}
                onkeydown={items.on_key(&dispatch)}
                onmousemove={items.on_hover(&dispatch)}
                onmouseleave={dispatch.reform(|_| Action::Hover(None))}
                onpointerdown={on(press).reform(Into::into)}
                onpointermove={on(drag).reform(Into::into)}
                onpointerup={on(release).reform(Into::into)}
                onpointercancel={on(release).reform(Into::into)}
                onwheel={on(|scene, canvas, event| scene.camera.wheel(canvas, event)).reform(Into::into)}
            >
                <svg role="none">
                    <g {transform}><Picture items={items.clone()} /></g>
                </svg>
            </div>
            {zoom_buttons(&on_zoom)}
        </div>
    }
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
