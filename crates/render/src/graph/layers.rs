//! Stacks boxes in columns so that few links cross and the heavy ones run straight (Sugiyama,
//! Tagawa and Toda, "Methods for visual understanding of hierarchical system structures", 1981).

use base::OrderBy;
use std::cmp::Reverse;

const SPACING: i32 = 8;
const ORDERING_SWEEPS: usize = 6;

pub const LEFT: usize = 0;
pub const RIGHT: usize = 1;

/// A box that links enter and leave at the height `y`.
#[derive(Clone, Debug, Default)]
pub struct Item {
    pub column: usize,
    pub width: i32,
    /// How far it reaches above and below `y`.
    pub above: i32,
    pub below: i32,
    pub y: i32,
    /// Its place in its column, from the top.
    pub place: usize,
    /// Its neighbours in the next column on each side, with the weight of the link.
    pub links: [Vec<(usize, i32)>; 2],
}

#[derive(Default)]
pub struct Layers {
    pub items: Vec<Item>,
    /// The items of each column, from the top.
    pub columns: Vec<Vec<usize>>,
}

impl Layers {
    pub fn add(&mut self, column: usize, width: i32, above: i32, below: i32) -> usize {
        self.columns.resize(self.columns.len().max(column + 1), Vec::new());
        self.columns[column].push(self.items.len());
        self.items.push(Item { column, width, above, below, ..Item::default() });
        self.items.len() - 1
    }

    pub fn link(&mut self, left: usize, right: usize, weight: i32) {
        self.items[left].links[RIGHT].push((right, weight));
        self.items[right].links[LEFT].push((left, weight));
    }

    /// Gives each item its `y`.
    pub fn arrange(&mut self) {
        self.order();
        for side in [LEFT, RIGHT, LEFT] {
            for column in self.sweep(side) {
                self.align(column, |_, _| side);
            }
        }
        for column in self.sweep(LEFT).skip(1).step_by(2) {
            self.align(column, Layers::quieter_side);
        }
        super::rows::straighten(self);
    }

    /// A label lines up with the end of its edge where fewer edges meet.
    fn quieter_side(&self, item: usize) -> usize {
        let meeting = |side: usize, facing: usize| {
            self.items[item].links[side]
                .first()
                .map(|&(end, _)| self.items[end].links[facing].len())
        };
        if meeting(RIGHT, LEFT) < meeting(LEFT, RIGHT) { RIGHT } else { LEFT }
    }

    /// The columns, starting from one side.
    fn sweep(&self, side: usize) -> impl Iterator<Item = usize> + use<> {
        let count = self.columns.len();
        (0..count).map(move |step| if side == LEFT { step } else { count - 1 - step })
    }

    /// Sorts each column by the mean height of its neighbours, and keeps the best of a few rounds.
    fn order(&mut self) {
        self.sweep(LEFT).for_each(|column| self.stack(column));
        let mut best = (self.crossings(), self.columns.clone());
        for side in [LEFT, RIGHT].into_iter().cycle().take(ORDERING_SWEEPS) {
            for column in self.sweep(side) {
                let items = &self.items;
                self.columns[column].order_by(|&item| match &items[item].links[side][..] {
                    [] => items[item].y,
                    links => links.iter().map(|it| items[it.0].y).sum::<i32>() / links.len() as i32,
                });
                self.stack(column);
            }
            let crossings = self.crossings();
            if crossings < best.0 {
                best = (crossings, self.columns.clone());
            }
        }
        self.columns = best.1;
        self.sweep(LEFT).for_each(|column| self.stack(column));
    }

    /// With the links in the order of their left ends, each crosses those that end below it.
    fn crossings(&self) -> usize {
        let (mut crossings, mut ends) = (0, Vec::new());
        for column in &self.columns {
            ends.clear();
            for &item in column {
                let heights = self.items[item].links[RIGHT].iter().map(|it| self.items[it.0].y);
                let below = |y: i32| ends.len() - ends.partition_point(|&end| end <= y);
                crossings += heights.clone().map(below).sum::<usize>();
                heights.for_each(|y| ends.insert(ends.partition_point(|&end| end <= y), y));
            }
        }
        crossings
    }

    /// Packs a column tightly around the height 0.
    fn stack(&mut self, column: usize) {
        let members = &self.columns[column];
        let height = |&item: &usize| self.items[item].above + self.items[item].below + SPACING;
        let mut top = -members.iter().map(height).sum::<i32>() / 2;
        for (place, &item) in members.iter().enumerate() {
            let item = &mut self.items[item];
            item.place = place;
            item.y = top + item.above;
            top = item.y + item.below + SPACING;
        }
    }

    /// The priority method: the item with the heaviest link goes first to where its neighbours on
    /// one side want it, and each later one gets as near as those before it allow.
    fn align(&mut self, column: usize, side_of: impl Fn(&Layers, usize) -> usize) {
        let members = &self.columns[column];
        let wanted: Vec<i32> =
            members.iter().map(|&item| self.wanted_height(item, side_of(self, item))).collect();
        // Less these offsets, the heights need only be in order.
        let mut offsets = vec![0];
        for (place, pair) in members.windows(2).enumerate() {
            offsets.push(offsets[place] + self.distance(pair[0], pair[1]));
        }
        let mut turns: Vec<usize> = (0..members.len()).collect();
        turns.order_by(|&place| {
            let item = &self.items[members[place]];
            let heaviest =
                item.links[side_of(self, members[place])].iter().map(|&(_, weight)| weight).max();
            (Reverse(heaviest), item.y.abs_diff(wanted[place]))
        });
        // The places that have had their turn, in order, each with its height.
        let mut placed: Vec<(usize, i32)> = Vec::with_capacity(members.len());
        for place in turns {
            let next = placed.partition_point(|it| it.0 < place);
            let highest = placed[..next].last().map_or(i32::MIN, |it| it.1);
            let lowest = placed.get(next).map_or(i32::MAX, |it| it.1);
            let y = (wanted[place] - offsets[place]).clamp(highest, lowest);
            placed.insert(next, (place, y));
            self.items[members[place]].y = y + offsets[place];
        }
    }

    /// The weighted median height of an item's neighbours on one side.
    fn wanted_height(&self, item: usize, side: usize) -> i32 {
        if let [(only, _)] = self.items[item].links[side][..] {
            return self.items[only].y;
        }
        let links = self.items[item].links[side].iter();
        let weighted = |&(other, weight): &(usize, i32)| (0..weight).map(move |_| other);
        let mut heights: Vec<i32> = links.flat_map(weighted).map(|it| self.items[it].y).collect();
        heights.order_by(|&item| item);
        heights.get(heights.len().saturating_sub(1) / 2).copied().unwrap_or(self.items[item].y)
    }

    /// The least distance between the heights of two items, the first just above the second.
    pub fn distance(&self, upper: usize, lower: usize) -> i32 {
        self.items[upper].below + SPACING + self.items[lower].above
    }
}
