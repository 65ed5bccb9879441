//! Where the camera stands for a state diagram.

use super::{Canvas, centre};
use crate::ui::{Camera, Point, Size};
use protocol::{DiagramBlock, Look};

/// A diagram is never shrunk further unasked, since its text would be too small to read.
const READABLE: f64 = 0.5;
/// One that is cut off anyway might as well be easy to read.
const CROPPED: f64 = 0.85;
/// Boxes are full of text.
const READABLE_BOXES: f64 = 0.8;
/// A small diagram grows with its pane, from this size in a pane of the usual height.
const USUAL_SCALE: f64 = 1.2;
const USUAL_HEIGHT: f64 = 300.0;
const LARGEST: f64 = 2.0;
/// One that is drawn on needs room round it.
const LARGEST_DRAWABLE: f64 = 1.3;
const MARGIN: f64 = 10.0;
/// The height of the drawing tools, as in `boards.css`.
const BAR: f64 = 40.0;

/// The diagram's top left corner, and its size.
fn bounds(block: &DiagramBlock) -> (Point, Point) {
    let view = &block.view;
    (
        [view.origin.0, view.origin.1].map(f64::from),
        [view.width, view.height].map(|it| f64::from(it.max(1))),
    )
}

fn room(block: &DiagramBlock, pane: Size) -> Point {
    [f64::from(pane.width), f64::from(pane.height) - block.new_state.as_ref().map_or(0.0, |_| BAR)]
}

fn readable(block: &DiagramBlock) -> f64 {
    if block.boxes.is_empty() { READABLE } else { READABLE_BOXES }
}

fn centred(block: &DiagramBlock, pane: Size, smallest: f64) -> Camera {
    let ((corner, size), room) = (bounds(block), room(block, pane));
    let largest = if block.new_state.is_some() { LARGEST_DRAWABLE } else { LARGEST };
    let natural = (USUAL_SCALE * room[1] / USUAL_HEIGHT).clamp(USUAL_SCALE, largest);
    let [across, down] = [0, 1].map(|axis| (room[axis] - 2.0 * MARGIN) / size[axis]);
    let scale = across.min(down).min(natural).max(smallest);
    let mut camera = Camera { origin: [0.0; 2], scale, is_manual: false };
    camera.put([0, 1].map(|axis| corner[axis] + size[axis] / 2.0), room.map(|length| length / 2.0));
    camera
}

/// All of it, however small.
pub fn fitting(block: &DiagramBlock, pane: Size) -> Camera {
    let camera = centred(block, pane, Camera::SMALLEST);
    Camera { is_manual: camera.scale < readable(block), ..camera }
}

/// All of it if that is readable, and otherwise what is lit, or else its start.
pub fn comfortable(block: &DiagramBlock, pane: Size) -> Camera {
    let whole = centred(block, pane, Camera::SMALLEST);
    let mut camera =
        if whole.scale < readable(block) { centred(block, pane, CROPPED) } else { whole };
    let ((corner, size), room) = (bounds(block), room(block, pane));
    let start = block.view.edges.iter().find(|edge| edge.from.is_none()).map(|edge| edge.to);
    let start = block.view.states.iter().find(|state| Some(state.state) == start);
    let Some(wanted) = lit(block).next().or(start.map(centre)) else { return camera };
    for axis in (0..2).filter(|&axis| size[axis] * camera.scale > room[axis]) {
        let near = MARGIN - corner[axis] * camera.scale;
        let far = room[axis] - MARGIN - (corner[axis] + size[axis]) * camera.scale;
        camera.origin[axis] =
            (room[axis] / 2.0 - wanted[axis] * camera.scale).clamp(far.min(near), near);
    }
    camera
}

fn lit(block: &DiagramBlock) -> impl Iterator<Item = Point> {
    block
        .view
        .states
        .iter()
        .zip(&block.states)
        .filter(|it| it.1.0 == Look::Lit)
        .map(|it| centre(it.0))
}

impl Canvas {
    fn sees(&self, point: Point, pane: Size) -> bool {
        let (at, room) = (self.camera.to_pane(point), room(&self.block, pane));
        (0..2).all(|axis| (MARGIN..room[axis] - MARGIN).contains(&at[axis]))
    }

    /// Moves as little as it can from what suited the diagram `before`.
    pub(super) fn reframe(&mut self, before: &DiagramBlock, pane: Size, is_resized: bool) {
        let block = &self.block;
        let is_another = (block.key.is_some() && before.key.is_some() && block.key != before.key)
            || block.boxes != before.boxes;
        if is_resized || is_another || (before.is_placed && !block.is_placed) {
            (self.camera.is_manual, self.is_held) = (false, false);
        }
        if self.drag.is_some() || (self.form.is_some() && !is_resized) {
            return;
        }
        let sees_all = block.view.states.iter().all(|state| self.sees(centre(state), pane));
        let is_same_size = !is_resized && !is_another && bounds(block) == bounds(before);
        if !(self.camera.is_manual || is_same_size || (self.is_held && sees_all)) {
            (self.camera, self.is_held) = (comfortable(block, pane), false);
        } else if !lit(block).eq(lit(before)) && !lit(block).any(|point| self.sees(point, pane)) {
            let first = lit(block).next();
            first.into_iter().for_each(|point| self.bring_into_sight(point, pane));
        }
    }

    pub(super) fn bring_into_sight(&mut self, point: Point, pane: Size) {
        if !self.sees(point, pane) {
            self.camera.put(point, room(&self.block, pane).map(|length| length / 2.0));
        }
    }
}
