//! Which part of a tree the pane shows, and how large. It moves as little as it can.

use crate::ui::{Camera, Point, Size};
use protocol::{DrawnNode, TreeView};

/// A tree is never shrunk further unasked, since its text would be too small to read.
const READABLE: f64 = 0.8;
/// A little smaller is still better than cutting off a tree that would then fit.
const READABLE_WHOLE: f64 = 0.66;
/// A small tree grows with its pane, from its own size in a pane of this height.
const USUAL_HEIGHT: f64 = 300.0;
const MARGIN: f64 = 8.0;

impl Camera {
    /// All of the tree if that is readable, and otherwise the selection.
    pub fn framing(view: &TreeView, pane: Size) -> Camera {
        let mut camera = Camera::centred(view, pane, comfortable_scale(view, pane));
        if let Some(node) = selected(view).or(view.nodes.first()) {
            camera.put(middle(node), extent(pane).map(|length| length / 2.0));
        }
        for axis in 0..2 {
            let spare = extent(pane)[axis] - size(view)[axis] * camera.scale;
            if spare >= 2.0 * MARGIN {
                camera.origin[axis] = spare / 2.0;
            }
        }
        camera.waste_no_room(view, pane);
        camera
    }

    /// All of the tree, however small.
    pub fn fitting(view: &TreeView, pane: Size) -> Camera {
        let scale = fitting_scale(view, pane).max(Camera::SMALLEST);
        Camera { is_manual: scale < READABLE_WHOLE, ..Camera::centred(view, pane, scale) }
    }

    fn centred(view: &TreeView, pane: Size, scale: f64) -> Camera {
        let origin = [0, 1].map(|axis| (extent(pane)[axis] - size(view)[axis] * scale) / 2.0);
        Camera { origin, scale, is_manual: false }
    }

    /// Goes from one drawing to the next, keeping still a node that both have.
    pub fn follow(&mut self, old: &TreeView, new: &TreeView, pane: Size) {
        let place = |view| selected(view).map(|node| (node.key, middle(node)));
        let is_same_place = |(a, b): (&DrawnNode, &DrawnNode)| middle(a) == middle(b);
        let is_same_shape = old.nodes.len() == new.nodes.len()
            && old.nodes.iter().zip(&new.nodes).all(is_same_place);
        if is_same_shape && place(old) == place(new) {
            return;
        }
        let fitting = fitting_scale(new, pane);
        let Some((before, after)) = anchor(old, new, fitting >= READABLE_WHOLE && !self.is_manual)
        else {
            if self.is_manual {
                return self.bring_into_sight(new, pane);
            }
            return *self = Camera::framing(new, pane);
        };
        let held = self.to_pane(before);
        if !self.is_manual {
            self.scale = comfortable_scale(new, pane);
        }
        self.put(after, held);
        self.bring_into_sight(new, pane);
        if !self.is_manual {
            self.waste_no_room(new, pane);
        }
    }

    /// A selection just past the edge slides in. One that is far away goes to the middle.
    fn bring_into_sight(&mut self, view: &TreeView, pane: Size) {
        let Some(node) = selected(view) else { return };
        let (at, extent) = (self.to_pane(middle(node)), extent(pane));
        for (axis, length) in [node.width, node.height].into_iter().enumerate() {
            let half = f64::from(length) * self.scale / 2.0;
            let inset = (half + MARGIN).min(extent[axis] / 2.0);
            let shift = at[axis].clamp(inset, extent[axis] - inset) - at[axis];
            let is_near = shift.abs() < extent[axis] / 3.0;
            self.origin[axis] += if is_near { shift } else { extent[axis] / 2.0 - at[axis] };
        }
    }

    /// Leaves no side of the pane empty while the tree is cut off at the other.
    fn waste_no_room(&mut self, view: &TreeView, pane: Size) {
        for axis in 0..2 {
            let far = extent(pane)[axis] - size(view)[axis] * self.scale - MARGIN;
            self.origin[axis] = self.origin[axis].clamp(far.min(MARGIN), far.max(MARGIN));
        }
    }
}

/// Where one node is in the two drawings: the root of a tree that is all in sight, or else the
/// nearest to the selection.
fn anchor(old: &TreeView, new: &TreeView, is_in_sight: bool) -> Option<(Point, Point)> {
    let start = selected(new).filter(|_| !is_in_sight).or(new.nodes.first());
    let mut path = std::iter::successors(start, |node| Some(&new.nodes[node.parent? as usize]));
    path.find_map(|node| {
        let is_same = |other: &&DrawnNode| match node.parent {
            None => other.parent.is_none(),
            Some(_) => other.key == node.key && other.shape == node.shape,
        };
        let top = |node: &DrawnNode| [node.x, node.y].map(f64::from);
        Some((top(old.nodes.iter().find(is_same)?), top(node)))
    })
}

fn comfortable_scale(view: &TreeView, pane: Size) -> f64 {
    Some(fitting_scale(view, pane)).filter(|&scale| scale >= READABLE_WHOLE).unwrap_or(READABLE)
}

fn fitting_scale(view: &TreeView, pane: Size) -> f64 {
    let [across, down] = [0, 1].map(|axis| (extent(pane)[axis] - 2.0 * MARGIN) / size(view)[axis]);
    across.min(down).min((f64::from(pane.height) / USUAL_HEIGHT).clamp(1.0, 2.0))
}

fn selected(view: &TreeView) -> Option<&DrawnNode> {
    view.nodes.get(view.selected? as usize)
}

fn middle(node: &DrawnNode) -> Point {
    [node.x, node.y + node.height / 2].map(f64::from)
}

fn size(view: &TreeView) -> Point {
    [view.width, view.height].map(|length| f64::from(length.max(1)))
}

fn extent(pane: Size) -> Point {
    [pane.width, pane.height].map(f64::from)
}

#[cfg(test)]
mod tests {
    use super::*;
    use base::syntax::Mark;
    use base::{NodeId, Position};
    use protocol::{Fold, NodeKey, Shape};

    const PANE: Size = Size { width: 400, height: 300 };

    /// A root over a row of leaves at these places, the last of them selected.
    fn tree(leaves: &[i32]) -> TreeView {
        let node = |offset, parent: Option<u32>, x, y| DrawnNode {
            node: NodeId::ROOT,
            key: NodeKey { offset, depth: parent.map_or(0, |_| 1) },
            parent,
            x,
            y,
            width: 20,
            height: 20,
            title: String::new(),
            wrap: None,
            note: None,
            field: None,
            kind: None,
            position: Position { line: 1, column: 1 },
            shape: Shape::Rule,
            mark: Mark::Typed,
            fold: Fold::Leaf,
            is_lit: false,
            is_found: false,
        };
        let width = leaves[leaves.len() - 1] + 10;
        let mut nodes = vec![node(0, None, width / 2, 0)];
        nodes.extend(leaves.iter().zip(0..).map(|(&x, offset)| node(offset, Some(0), x, 40)));
        let selected = Some(leaves.len() as u32);
        TreeView { nodes, width, height: 60, selected, ..TreeView::default() }
    }

    fn seen(camera: Camera, view: &TreeView, index: usize) -> Point {
        camera.to_pane(middle(&view.nodes[index]))
    }

    #[test]
    fn the_root_of_a_small_tree_stays_still_as_it_grows() {
        let (old, new) = (tree(&[10, 50]), tree(&[10, 50, 90]));
        let mut camera = Camera::framing(&old, PANE);
        let root = seen(camera, &old, 0);
        camera.follow(&old, &new, PANE);
        assert_eq!((root[0], seen(camera, &new, 0)), (200.0, root));
    }

    #[test]
    fn a_large_tree_stays_readable_and_its_selection_stays_still() {
        let (old, new) = (tree(&[10, 2000]), tree(&[10, 3000]));
        let mut camera = Camera::framing(&old, PANE);
        let leaf = seen(camera, &old, 2);
        camera.follow(&old, &new, PANE);
        assert_eq!((camera.scale, seen(camera, &new, 2)), (READABLE, leaf));
        assert!((0.0..400.0).contains(&leaf[0]));
    }

    #[test]
    fn lighting_a_node_does_not_undo_a_pan() {
        let view = tree(&[10, 50]);
        let mut camera = Camera::framing(&view, PANE);
        camera.pan([900.0, 0.0]);
        let panned = camera;
        camera.follow(&view, &view, PANE);
        assert_eq!(camera, panned);
    }
}
