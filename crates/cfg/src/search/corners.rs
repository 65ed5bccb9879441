//! The symbols that a symbol can start with, each with the fewest terminals that must then follow.

use crate::Symbol;
use crate::plain::Plain;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, hash_map::Entry};

pub(super) struct Corners {
    pub lengths: FxHashMap<Symbol, u32>,
    pub work: u64,
}

impl Corners {
    pub fn of(plain: &Plain, symbol: Symbol) -> Corners {
        let Plain { grammar, yields, .. } = plain;
        let mut corners = Corners { lengths: FxHashMap::default(), work: 0 };
        let mut pending = BinaryHeap::from([Reverse((0u32, symbol))]);
        while let Some(Reverse((length, symbol))) = pending.pop() {
            corners.work += 1;
            let Entry::Vacant(entry) = corners.lengths.entry(symbol) else { continue };
            entry.insert(length);
            for &rule in symbol.nonterminal().map_or(&[][..], |id| grammar.rules_of(id)) {
                let right = &grammar[rule].right;
                let whole = yields.length(right).unwrap_or(u32::MAX);
                for &first in yields.leading(right) {
                    let rest = whole - yields.length(&[first]).unwrap_or(0);
                    pending.push(Reverse((length.saturating_add(rest), first)));
                }
            }
        }
        corners
    }
}
