use super::plane::Vector;
use super::route::HEAD;
use super::{Point, Route};

/// A point of an edge, and the direction from it in which a label may stand.
pub type Spot = (Vector, Vector);

/// A parabola from one centre to another, whose middle is `bend` to the left of the straight line.
#[derive(Clone, Copy)]
pub struct Arc {
    pub from: Vector,
    pub to: Vector,
    pub bend: f64,
}

impl Arc {
    fn across(self) -> Vector {
        (self.to - self.from).unit().left()
    }

    pub fn at(self, t: f64) -> Vector {
        self.from + (self.to - self.from) * t + self.across() * (4.0 * self.bend * t * (1.0 - t))
    }

    fn velocity(self, t: f64) -> Vector {
        self.to - self.from + self.across() * (4.0 * self.bend * (1.0 - 2.0 * t))
    }

    /// Whether it passes within about `reach` of `point`, judged by its tangent there.
    pub fn passes(self, point: Vector, reach: f64) -> bool {
        let chord = self.to - self.from;
        let t = ((point - self.from).dot(chord) / chord.dot(chord).max(1.0)).clamp(0.0, 1.0);
        let offset = point - self.at(t);
        offset.length() < 3.0 * reach
            && offset.dot(self.velocity(t).unit().left()).abs() < reach
            && (offset.length() < reach || (0.0 < t && t < 1.0))
    }

    /// How far along it is `distance` from its start. Its end is the mirror image.
    fn leaving(self, distance: f64) -> f64 {
        let halve = |(inside, outside): (f64, f64), _| match inside.midpoint(outside) {
            t if (self.at(t) - self.from).length() < distance => (t, outside),
            t => (inside, t),
        };
        (0..24).fold((0.0, 0.5), halve).1
    }

    pub fn route(self, radius: f64) -> Route {
        let (first, last) = (self.leaving(radius), 1.0 - self.leaving(radius + f64::from(HEAD)));
        let (start, neck, tip) = (self.at(first), self.at(last), self.at(1.0 - first));
        let (third, wing) =
            ((last - first) / 3.0, self.velocity(last).unit().left() * f64::from(HEAD / 2));
        let curve =
            [start + self.velocity(first) * third, neck - self.velocity(last) * third, neck];
        Route {
            start: start.rounded(),
            curves: vec![curve.map(Vector::rounded)],
            head: [tip, neck + wing, neck - wing].map(Vector::rounded),
            label: Point::default(),
        }
    }

    /// From the middle outwards: first outside the bend, or above a straight edge.
    pub fn label_spots(self) -> Vec<Spot> {
        let is_left = if self.bend == 0.0 { self.across().1 <= 0.0 } else { self.bend > 0.0 };
        let side = if is_left { 1.0 } else { -1.0 };
        let spot = |t: f64, side: f64| (self.at(t), self.velocity(t).unit().left() * side);
        let along = [0.5, 0.4, 0.6, 0.3, 0.7, 0.22, 0.78];
        along.into_iter().flat_map(|t| [spot(t, side), spot(t, -side)]).collect()
    }
}
