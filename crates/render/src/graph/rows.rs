//! Joins items into level rows and moves each row as a whole, so that a branch or a long edge is
//! one straight line (after Brandes and Köpf, "Fast and simple horizontal coordinate assignment",
//! 2001). No two rows cross, so they can be stacked.

use super::layers::{LEFT, Layers, RIGHT};
use base::OrderBy;
use std::cmp::Reverse;

const SETTLING_SWEEPS: usize = 2;

pub fn straighten(layers: &mut Layers) {
    let (rows, row_of) = rows(layers);
    let order = top_down(layers, &rows, &row_of);
    for row in order.iter().map(|&row| &rows[row]) {
        let y = median(row.iter().map(|&item| layers.items[item].y)).unwrap_or(0);
        set_height(layers, row, y.max(room(layers, row).0));
    }
    // Each row then draws as near as it can to those that it is linked with.
    for _ in 0..SETTLING_SWEEPS {
        for &number in order.iter().chain(order.iter().rev()) {
            let row = &rows[number];
            let links = row.iter().flat_map(|&item| layers.items[item].links.iter().flatten());
            let outside = links.filter(|it| row_of[it.0] != number);
            let weighted = outside.flat_map(|&(other, weight)| (0..weight).map(move |_| other));
            if let Some(y) = median(weighted.map(|other| layers.items[other].y)) {
                let (highest, lowest) = room(layers, row);
                set_height(layers, row, y.clamp(highest, lowest));
            }
        }
    }
}

/// The items of each row from the left, and the row of each item.
fn rows(layers: &Layers) -> (Vec<Vec<usize>>, Vec<usize>) {
    let (mut rows, mut row_of) = (Vec::new(), vec![usize::MAX; layers.items.len()]);
    for column in &layers.columns {
        for &item in column {
            if row_of[item] == usize::MAX {
                row_of[item] = rows.len();
                rows.push(Vec::new());
            }
            rows[row_of[item]].push(item);
        }
        level_links(layers, column)
            .into_iter()
            .for_each(|(left, right)| row_of[right] = row_of[left]);
    }
    (rows, row_of)
}

/// Links from `column` to the next that neither cross nor meet: first those that are the only way
/// on for both ends, then the heavy ones, then those that are nearly level already.
fn level_links(layers: &Layers, column: &[usize]) -> Vec<(usize, usize)> {
    let items = &layers.items;
    let ranked = |left: usize| {
        items[left].links[RIGHT].iter().map(move |&(right, weight)| {
            let is_fork = items[left].links[RIGHT].len() + items[right].links[LEFT].len() > 2;
            (is_fork, Reverse(weight), items[left].y.abs_diff(items[right].y), left, right)
        })
    };
    let mut links: Vec<_> = column.iter().copied().flat_map(ranked).collect();
    links.order_by(|&item| item);
    let is_above = |upper: (usize, usize), lower: (usize, usize)| {
        items[upper.0].place < items[lower.0].place && items[upper.1].place < items[lower.1].place
    };
    let mut chosen: Vec<(usize, usize)> = Vec::new();
    for (.., left, right) in links {
        let next = chosen.partition_point(|&it| is_above(it, (left, right)));
        if chosen.get(next).is_none_or(|&it| is_above((left, right), it)) {
            chosen.insert(next, (left, right));
        }
    }
    chosen
}

/// The rows, each after all that are above it.
fn top_down(layers: &Layers, rows: &[Vec<usize>], row_of: &[usize]) -> Vec<usize> {
    let count_above =
        |row: &Vec<usize>| row.iter().filter(|&&it| layers.items[it].place > 0).count();
    let mut waiting: Vec<usize> = rows.iter().map(count_above).collect();
    let mut ready: Vec<usize> = (0..rows.len()).filter(|&row| waiting[row] == 0).collect();
    let mut order = Vec::new();
    while let Some(row) = ready.pop() {
        order.push(row);
        for lower in rows[row].iter().filter_map(|&item| neighbours(layers, item).1) {
            waiting[row_of[lower]] -= 1;
            ready.extend(Some(row_of[lower]).filter(|&it| waiting[it] == 0));
        }
    }
    order
}

/// The items just above and just below.
fn neighbours(layers: &Layers, item: usize) -> (Option<usize>, Option<usize>) {
    let (column, place) = (&layers.columns[layers.items[item].column], layers.items[item].place);
    (column[..place].last().copied(), column.get(place + 1).copied())
}

/// The least and the greatest height that a row's neighbours allow it.
fn room(layers: &Layers, row: &[usize]) -> (i32, i32) {
    row.iter().fold((i32::MIN, i32::MAX), |(highest, lowest), &item| {
        let (upper, lower) = neighbours(layers, item);
        (
            upper.map_or(highest, |it| highest.max(layers.items[it].y + layers.distance(it, item))),
            lower.map_or(lowest, |it| lowest.min(layers.items[it].y - layers.distance(item, it))),
        )
    })
}

fn set_height(layers: &mut Layers, row: &[usize], y: i32) {
    row.iter().for_each(|&item| layers.items[item].y = y);
}

fn median(heights: impl Iterator<Item = i32>) -> Option<i32> {
    let mut heights: Vec<i32> = heights.collect();
    heights.order_by(|&item| item);
    heights.get(heights.len().saturating_sub(1) / 2).copied()
}
