//! The diagram of states that a person has placed. Each edge is straight, or the flattest arc that
//! clears the other states. Then loops, the start arrow and labels take the best place left.

use super::arc::{Arc, Spot};
use super::plane::{Area, Line, Vector};
use super::route::HEAD;
use super::{Edge, Graph, LINE, LOOP_HEIGHT, Layout, MARGIN, Point, Route, START_ARROW, lay_out};
use std::f64::consts::FRAC_1_SQRT_2 as SLANT;

/// How far the middle of an arc may stand off the straight line, in the order tried.
const BENDS: [f64; 10] = [0.0, 14.0, 28.0, 42.0, 58.0, 76.0, 98.0, 124.0, 156.0, 200.0];
/// How far a label may stand off its edge, in the order tried.
const LABEL_GAPS: [f64; 8] = [1.0, 6.0, 12.0, 20.0, 30.0, 44.0, 64.0, 90.0];
/// The room that an edge leaves around a state, and around another edge.
const CLEARANCE: f64 = 9.0;
/// Coordinates are kept within this, so that no sum overflows.
const FARTHEST: i32 = 1_000_000;
/// The most edges that a label is compared with, so that a tangle takes no longer than it is worth.
const AVOIDED_LINES: usize = 150;

const UP: Vector = Vector(0.0, -1.0);
const LEFT: Vector = Vector(-1.0, 0.0);
const DIRECTIONS: [Vector; 8] = [
    UP,
    Vector(0.0, 1.0),
    Vector(1.0, 0.0),
    Vector(-SLANT, -SLANT),
    Vector(SLANT, -SLANT),
    Vector(-SLANT, SLANT),
    Vector(SLANT, SLANT),
    LEFT,
];

/// As [`lay_out`], but each node that has a position in `fixed` is exactly there. The others are
/// where [`lay_out`] puts them, or below that if the place is taken.
pub fn lay_out_at(graph: &Graph, fixed: &[Option<Point>]) -> Layout {
    if fixed.iter().take(graph.nodes.len()).all(Option::is_none) {
        return lay_out(graph);
    }
    let mut canvas = Canvas::new(graph, centres(graph, fixed));
    let arcs = canvas.draw_arcs(&graph.edges);
    let start_arrow = graph.start().map(|node| {
        let arrow = Route::into(Point::default(), graph.radius(), START_ARROW);
        let directions = [LEFT].into_iter().chain(DIRECTIONS);
        canvas.draw_beside(node, &arrow, LEFT, directions, "").0
    });
    let draw_loop = |(edge, arc): (&Edge, Option<(Route, Arc)>)| match arc {
        Some((route, arc)) => (route, arc.label_spots()),
        None => {
            let shape = Route::around(Point::default(), graph.radius(), LOOP_HEIGHT);
            let (route, spot) =
                canvas.draw_beside(edge.from, &shape, UP, DIRECTIONS.into_iter(), &edge.label);
            (route, vec![spot])
        }
    };
    let mut edges: Vec<(Route, Vec<Spot>)> = graph.edges.iter().zip(arcs).map(draw_loop).collect();
    // A loop's label has the least choice, so it goes first.
    for of_loops in [true, false] {
        for ((route, spots), edge) in edges.iter_mut().zip(&graph.edges) {
            if of_loops == (edge.from == edge.to) {
                route.label = canvas.write(&edge.label, spots);
            }
        }
    }

    let areas = canvas.taken.iter().copied().chain(canvas.lines.iter().map(|line| line.bounds));
    let corners = areas
        .reduce(Area::join)
        .map_or_else(Default::default, |it| (it.0.rounded(), it.1.rounded()));
    let origin = Point { x: corners.0.x - MARGIN, y: corners.0.y - MARGIN };
    Layout {
        origin,
        width: corners.1.x + MARGIN - origin.x,
        height: corners.1.y + MARGIN - origin.y,
        radius: graph.radius(),
        nodes: canvas.centres.iter().map(|centre| centre.rounded()).collect(),
        edges: edges.into_iter().map(|(route, _)| route).collect(),
        start_arrow,
    }
}

fn centres(graph: &Graph, fixed: &[Option<Point>]) -> Vec<Vector> {
    let within = |it: Point| Point {
        x: it.x.clamp(-FARTHEST, FARTHEST),
        y: it.y.clamp(-FARTHEST, FARTHEST),
    };
    let position = |node: usize| fixed.get(node).copied().flatten().map(within).map(Vector::from);
    let mut centres: Vec<Option<Vector>> = (0..graph.nodes.len()).map(position).collect();
    if centres.contains(&None) {
        let apart = f64::from(3 * graph.radius() + HEAD);
        for (node, automatic) in lay_out(graph).nodes.into_iter().enumerate() {
            let mut spots =
                (0..).map(|step| Vector::from(automatic) + Vector(0.0, 2.0 * apart) * step.into());
            let is_free =
                |spot: &Vector| centres.iter().flatten().all(|&it| (it - *spot).length() >= apart);
            centres[node] = centres[node].or_else(|| spots.find(is_free));
        }
    }
    centres.into_iter().flatten().collect()
}

/// The middle of a text that stands `gap` off a spot.
fn beside((point, away): Spot, half: Vector, gap: f64) -> Vector {
    point + away * (away.0.abs() * half.0 + away.1.abs() * half.1 + gap)
}

struct Canvas {
    centres: Vec<Vector>,
    radius: f64,
    /// The states in order, then captions and labels.
    taken: Vec<Area>,
    lines: Vec<Line>,
}

impl Canvas {
    fn new(graph: &Graph, centres: Vec<Vector>) -> Canvas {
        let radius = f64::from(graph.radius());
        let mut taken: Vec<Area> =
            centres.iter().map(|&it| Area::around(it, Vector(radius, radius))).collect();
        for (node, &centre) in
            graph.nodes.iter().zip(&centres).filter(|it| !it.0.caption.is_empty())
        {
            taken.push(Area::around(
                centre + Vector(0.0, radius + f64::from(LINE / 2)),
                Area::half_of(&node.caption),
            ));
        }
        Canvas { centres, radius, taken, lines: Vec::new() }
    }

    /// The arc of each edge that is not a loop.
    fn draw_arcs(&mut self, edges: &[Edge]) -> Vec<Option<(Route, Arc)>> {
        let mut middles: Vec<Vector> = Vec::new();
        let draw = |edge: &Edge| {
            if edge.from == edge.to {
                return None;
            }
            let (from, to) = (self.centres[edge.from], self.centres[edge.to]);
            let has_opposite = edges.iter().any(|it| (it.to, it.from) == (edge.from, edge.to));
            let bends = BENDS[usize::from(has_opposite)..].iter().flat_map(|&bend| [bend, -bend]);
            let cost = |arc: &Arc| {
                let others = self
                    .centres
                    .iter()
                    .enumerate()
                    .filter(|it| it.0 != edge.from && it.0 != edge.to);
                let in_the_way =
                    others.filter(|it| arc.passes(*it.1, self.radius + CLEARANCE)).count();
                // Two straight edges may cross at their middles, but two arcs would run together.
                let middle = arc.at(0.5);
                let is_near = |other: &Vector| (*other - middle).length() < 1.5 * CLEARANCE;
                2 * in_the_way + usize::from(arc.bend != 0.0 && middles.iter().any(is_near))
            };
            let arc = cheapest(bends.map(|bend| Arc { from, to, bend }), cost)?;
            middles.push(arc.at(0.5));
            let route = arc.route(self.radius);
            self.lines.push(Line::of(&route));
            Some((route, arc))
        };
        edges.iter().map(draw).collect()
    }

    /// Draws `shape`, which stands off the origin towards `facing`, on the freest side of a node.
    fn draw_beside(
        &mut self,
        node: usize,
        shape: &Route,
        facing: Vector,
        directions: impl Iterator<Item = Vector>,
        label: &str,
    ) -> (Route, Spot) {
        let (centre, half) = (self.centres[node], Area::half_of(label));
        let spot = |direction: Vector| {
            (centre + direction * (self.radius + f64::from(LOOP_HEIGHT - 2)), direction)
        };
        let cost = |&direction: &Vector| {
            let body = Area::around(centre + direction * (self.radius + 10.0), Vector(10.0, 10.0));
            let text = Area::around(beside(spot(direction), half, 0.0), half);
            let others = self.taken.iter().enumerate().filter(|it| it.0 != node);
            let covered = others.filter(|(_, it)| it.overlaps(body) || it.overlaps(text)).count();
            4 * covered + 2 * self.crossings(body) + self.crossings(text)
        };
        let direction = cheapest(directions, cost).unwrap_or(facing);
        let route = shape.moved(|point| {
            let point = Vector::from(point);
            (centre + direction * point.dot(facing) + direction.left() * point.dot(facing.left()))
                .rounded()
        });
        let spot = spot(direction);
        self.lines.push(Line::of(&route));
        (route, spot)
    }

    fn crossings(&self, area: Area) -> usize {
        self.lines.iter().rev().take(AVOIDED_LINES).filter(|line| line.crosses(area)).count()
    }

    /// Places a text over no state and no other text: as near to its edge as that allows, or in a
    /// heap of states below everything else.
    fn write(&mut self, text: &str, spots: &[Spot]) -> Point {
        let half = Area::half_of(text);
        let nearest = LABEL_GAPS.into_iter().find_map(|gap| {
            let middles = spots.iter().map(|&spot| Vector::from(beside(spot, half, gap).rounded()));
            let is_free = |&middle: &Vector| {
                !self.taken.iter().any(|it| it.overlaps(Area::around(middle, half)))
            };
            cheapest(middles.filter(is_free), |&middle| self.crossings(Area::around(middle, half)))
        });
        let middle = nearest.unwrap_or_else(|| {
            let (Vector(x, y), _) = spots[0];
            Vector(x, self.taken.iter().fold(y, |lowest, it| lowest.max(it.1.1)) + half.1)
        });
        self.taken.push(Area::around(middle, half));
        middle.rounded()
    }
}

/// The first of the choices that cost least. It stops at one that costs nothing.
fn cheapest<T>(choices: impl Iterator<Item = T>, cost: impl Fn(&T) -> usize) -> Option<T> {
    let mut best: Option<(usize, T)> = None;
    for choice in choices {
        match cost(&choice) {
            0 => return Some(choice),
            cost if best.as_ref().is_none_or(|best| cost < best.0) => best = Some((cost, choice)),
            _ => {}
        }
    }
    best.map(|(_, choice)| choice)
}
