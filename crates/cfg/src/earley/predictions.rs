//! The sets of nonterminals that Earley sets predict. Few differ, so each is stored once.

use super::Tables;
use crate::NonterminalId;
use base::{Budget, OverBudget};
use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

#[derive(Clone, Debug)]
pub(super) struct Predictions {
    sets: Vec<FixedBitSet>,
    unions: FxHashMap<(u32, NonterminalId), u32>,
}

impl Predictions {
    pub const NONE: u32 = 0;

    pub fn new(tables: &Tables) -> Predictions {
        let none = FixedBitSet::with_capacity(tables.corners.len());
        Predictions { sets: vec![none], unions: FxHashMap::default() }
    }

    pub fn get(&self, set: u32) -> &FixedBitSet {
        &self.sets[set as usize]
    }

    /// `set` with `wanted` and all that it can start with.
    pub fn with(
        &mut self,
        tables: &Tables,
        set: u32,
        wanted: NonterminalId,
        budget: &mut Budget,
    ) -> Result<u32, OverBudget> {
        if self.get(set)[wanted.0 as usize] {
            return Ok(set);
        }
        if let Some(&union) = self.unions.get(&(set, wanted)) {
            return Ok(union);
        }
        let mut union = self.get(set).clone();
        budget.spend(8 + union.len() as u64 / 32)?;
        let mut pending = vec![wanted];
        while let Some(id) = pending.pop() {
            budget.spend(1)?;
            if !union.put(id.0 as usize) {
                pending.extend(&tables.corners[id.0 as usize]);
            }
        }
        self.unions.insert((set, wanted), self.sets.len() as u32);
        self.sets.push(union);
        Ok(self.sets.len() as u32 - 1)
    }
}
