//! Small containers that the algorithms share.

use rustc_hash::FxHashMap;
use std::hash::Hash;
use std::ops::Index;

/// A list for each index, all in one allocation.
#[derive(Clone, Debug)]
pub struct Lists<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy + Default> Lists<T> {
    /// Each list keeps the order in which `entries` gives its items.
    pub fn new(count: usize, entries: impl Iterator<Item = (usize, T)> + Clone) -> Lists<T> {
        let mut starts = vec![0; count + 2];
        entries.clone().for_each(|(list, _)| starts[list + 2] += 1);
        for list in 2..starts.len() {
            starts[list] += starts[list - 1];
        }
        let mut items = vec![T::default(); starts[count + 1] as usize];
        entries.for_each(|(list, item)| {
            items[starts[list + 1] as usize] = item;
            starts[list + 1] += 1;
        });
        Lists { starts, items }
    }
}

impl<T> Index<usize> for Lists<T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: usize) -> &[T] {
        &self.items[self.starts[list] as usize..self.starts[list + 1] as usize]
    }
}

/// How many links each of `count` nodes is from the nearest of `seeds`, by breadth-first search.
pub fn distances(
    count: usize,
    links: impl Iterator<Item = (usize, usize)> + Clone,
    seeds: impl IntoIterator<Item = usize>,
) -> Vec<Option<u32>> {
    let (next, mut distances) = (Lists::new(count, links), vec![None; count]);
    let mut queue: std::collections::VecDeque<_> = seeds.into_iter().map(|it| (it, 0)).collect();
    while let Some((node, distance)) = queue.pop_front() {
        if distances[node].is_none() {
            distances[node] = Some(distance);
            queue.extend(next[node].iter().map(|&next| (next, distance + 1)));
        }
    }
    distances
}

/// The values of each key, with the keys in the order they first appear.
pub fn grouped<Key: Clone + Eq + Hash, Value>(
    entries: impl IntoIterator<Item = (Key, Value)>,
) -> Vec<(Key, Vec<Value>)> {
    let (mut places, mut groups) = (FxHashMap::default(), Vec::new());
    for (key, value) in entries {
        let place = *places.entry(key).or_insert_with_key(|key| {
            groups.push((key.clone(), Vec::new()));
            groups.len() - 1
        });
        groups[place].1.push(value);
    }
    groups
}
