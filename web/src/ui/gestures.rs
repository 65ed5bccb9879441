//! Dragging with one pointer and pinching with two.

use super::camera::{Camera, Point};

/// A press that moves less than this many pixels is a click.
pub const SLACK: f64 = 4.0;

#[derive(Default)]
pub struct Gestures {
    pointers: Vec<(i32, Point)>,
    is_dragging: bool,
}

impl Gestures {
    pub fn press(&mut self, pointer: i32, at: Point, is_first: bool) {
        if is_first {
            *self = Gestures::default();
        }
        self.pointers.push((pointer, at));
    }

    pub fn release(&mut self, pointer: i32) {
        self.pointers.retain(|&(held, _)| held != pointer);
    }

    /// Returns whether the camera moved.
    pub fn drag(&mut self, pointer: i32, to: Point, camera: &mut Camera) -> bool {
        let other = self.pointers.iter().find(|(held, _)| *held != pointer).map(|&(_, at)| at);
        let Some((_, from)) = self.pointers.iter_mut().find(|(held, _)| *held == pointer) else {
            return false;
        };
        self.is_dragging |= distance(*from, to) >= SLACK;
        if !self.is_dragging {
            return false;
        }
        match other {
            Some(other) => {
                camera.zoom(distance(to, other) / distance(*from, other).max(1.0), other)
            }
            None => camera.pan([to[0] - from[0], to[1] - from[1]]),
        }
        *from = to;
        true
    }
}

pub fn distance(a: Point, b: Point) -> f64 {
    ((a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2)).sqrt()
}
