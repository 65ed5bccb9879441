//! Vectors, boxes and lines for routing edges between states that stand anywhere.

use super::{LINE, Point, Route, text_width};
use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vector(pub f64, pub f64);

impl Vector {
    pub fn dot(self, other: Vector) -> f64 {
        self.0 * other.0 + self.1 * other.1
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// Of length 1. A vector with no direction points right.
    pub fn unit(self) -> Vector {
        if self.length() < 1e-6 { Vector(1.0, 0.0) } else { self * self.length().recip() }
    }

    /// A quarter turn: on the screen, from right to up.
    pub fn left(self) -> Vector {
        Vector(self.1, -self.0)
    }

    pub fn rounded(self) -> Point {
        Point { x: self.0.round() as i32, y: self.1.round() as i32 }
    }
}

impl From<Point> for Vector {
    fn from(point: Point) -> Vector {
        Vector(point.x.into(), point.y.into())
    }
}

impl Add for Vector {
    type Output = Vector;

    fn add(self, other: Vector) -> Vector {
        Vector(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Vector {
    type Output = Vector;

    fn sub(self, other: Vector) -> Vector {
        Vector(self.0 - other.0, self.1 - other.1)
    }
}

impl Mul<f64> for Vector {
    type Output = Vector;

    fn mul(self, factor: f64) -> Vector {
        Vector(self.0 * factor, self.1 * factor)
    }
}

/// A box, by its top left and bottom right corners.
#[derive(Clone, Copy, Debug)]
pub struct Area(pub Vector, pub Vector);

impl Area {
    pub fn around(centre: Vector, half: Vector) -> Area {
        Area(centre - half, centre + half)
    }

    /// Half the size of a line of text, with a little room around it.
    pub fn half_of(text: &str) -> Vector {
        Vector(f64::from(text_width(text)) / 2.0 + 2.0, f64::from(LINE) / 2.0 + 1.0)
    }

    pub fn join(self, other: Area) -> Area {
        Area(
            Vector(self.0.0.min(other.0.0), self.0.1.min(other.0.1)),
            Vector(self.1.0.max(other.1.0), self.1.1.max(other.1.1)),
        )
    }

    pub fn overlaps(self, other: Area) -> bool {
        self.0.0 < other.1.0 && other.0.0 < self.1.0 && self.0.1 < other.1.1 && other.0.1 < self.1.1
    }

    fn is_crossed_by(self, from: Vector, to: Vector) -> bool {
        let (half, normal) = ((self.1 - self.0) * 0.5, (to - from).left());
        let reach = normal.0.abs() * half.0 + normal.1.abs() * half.1;
        self.overlaps(Area(from, from).join(Area(to, to)))
            && (self.0 + half - from).dot(normal).abs() <= reach
    }
}

/// How many straight stretches stand in for a curve.
const STRETCHES: u32 = 12;

/// The points along a route, its head included.
pub struct Line {
    pub points: Vec<Vector>,
    pub bounds: Area,
}

impl Line {
    pub fn of(route: &Route) -> Line {
        let mut points = vec![Vector::from(route.start)];
        for curve in &route.curves {
            let (from, [first, second, end]) = (points[points.len() - 1], curve.map(Vector::from));
            points.extend((1..=STRETCHES).map(|step| {
                let t = f64::from(step) / f64::from(STRETCHES);
                let s = 1.0 - t;
                from * (s * s * s)
                    + first * (3.0 * s * s * t)
                    + second * (3.0 * s * t * t)
                    + end * (t * t * t)
            }));
        }
        points.extend(route.head.map(Vector::from));
        let bounds =
            points.iter().fold(Area(points[0], points[0]), |all, &it| all.join(Area(it, it)));
        Line { points, bounds }
    }

    pub fn crosses(&self, area: Area) -> bool {
        self.bounds.overlaps(area)
            && self.points.windows(2).any(|it| area.is_crossed_by(it[0], it[1]))
    }
}
