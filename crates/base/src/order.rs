//! Sorting that adds little to the download: the standard sort is compiled anew, at some 5 KB, for
//! each type and key that it is used with.

use std::cmp::Ordering;

pub trait OrderBy<T> {
    /// A stable sort.
    fn order_by<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> OrderBy<T> for [T] {
    fn order_by<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        let keys: Vec<K> = self.iter().map(key).collect();
        for (place, from) in
            swaps(keys.len(), &|a, b| keys[a].cmp(&keys[b])).into_iter().enumerate()
        {
            self.swap(place, from);
        }
    }
}

/// For each place in turn, the place to swap it with.
fn swaps(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources: Vec<usize> = (0..length).collect();
    sources.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
    for place in 0..length {
        // An item that was in an earlier place has been swapped on from there.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_standard_stable_sort() {
        for length in 0..200 {
            let mut ours: Vec<(usize, usize)> =
                (0..length).map(|at| (at * at * 31 % 17, at)).collect();
            let mut standard = ours.clone();
            ours.order_by(|item| item.0);
            standard.sort_by_key(|item| item.0);
            assert_eq!(ours, standard);
        }
    }
}
