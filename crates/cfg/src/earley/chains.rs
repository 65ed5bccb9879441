//! Leo's shortcut. Where just one item waits for a nonterminal, and ends with it, completing the one
//! completes the other. A list of n elements would climb such a chain n times.

use super::chart::{Chart, Goal, Item};
use crate::forest::graph::{NOTHING, Split};
use base::{Budget, OverBudget};
use rustc_hash::FxHashMap;

impl Chart<'_> {
    /// The item above `goal` in its chain.
    fn link(&self, goal: Goal) -> Option<(Item, Option<usize>)> {
        if !self.tables.is_chained[goal.wanted.0 as usize] {
            return None;
        }
        let mut parents = self.parents(goal);
        let parent =
            parents.next().filter(|(item, _)| self.tables.lookahead.is_spent(item.slot + 1))?;
        parents.next().is_none().then_some(parent)
    }

    pub fn goal_of(&self, item: Item) -> Goal {
        Goal { wanted: self.tables.slot(item.slot).left, origin: item.origin }
    }

    pub fn top_of_chain(
        &mut self,
        goal: Goal,
        budget: &mut Budget,
    ) -> Result<Option<Goal>, OverBudget> {
        let (mut top, mut climbed) = (goal, Vec::new());
        while let Some((item, place)) = self.link(top) {
            budget.spend(1)?;
            if let Some(known) = place.and_then(|at| self.waiting[at].top) {
                top = known;
                break;
            }
            climbed.extend(place);
            top = self.goal_of(item);
        }
        for at in climbed {
            self.waiting[at].top = Some(top);
        }
        Ok((top != goal).then_some(top))
    }

    /// Replaces the shortcuts under `root` by the nodes that they skipped.
    pub fn write_out_chains(&mut self, root: u32, budget: &mut Budget) -> Result<(), OverBudget> {
        if !self.graph.has_shortcuts() {
            return Ok(());
        }
        let mut is_seen = Vec::new();
        let mut pending = vec![root];
        while let Some(node) = pending.pop() {
            is_seen.resize(self.graph.node_count(), false);
            if std::mem::replace(&mut is_seen[node as usize], true) {
                continue;
            }
            let bottoms = self.graph.take_shortcuts(node);
            if !bottoms.is_empty() {
                self.write_out(node, &bottoms, budget)?;
                self.check_size()?;
            }
            pending.extend(self.graph.splits(node).flat_map(Split::parts));
        }
        Ok(())
    }

    fn write_out(
        &mut self,
        top: u32,
        bottoms: &[u32],
        budget: &mut Budget,
    ) -> Result<(), OverBudget> {
        let goal_of = |node| {
            let slot = self.graph.splits(node).next()?.slot;
            Some((self.goal_of(Item { slot, origin: self.graph.origin(node), node }), node))
        };
        let mut pending: Vec<(Goal, u32)> = bottoms.iter().copied().filter_map(goal_of).collect();
        let mut nodes: FxHashMap<Goal, u32> = pending.iter().copied().collect();
        while let Some((goal, mut child)) = pending.pop() {
            let Some((mut item, _)) = self.link(goal) else { continue };
            let above = self.goal_of(item);
            let parent = match self.link(above) {
                None => top,
                Some(_) => *nodes.entry(above).or_insert_with(|| {
                    let node = self.graph.add_node(above.origin);
                    pending.push((above, node));
                    node
                }),
            };
            while child != NOTHING {
                budget.spend(1)?;
                item.slot += 1;
                let slot = self.tables.slot(item.slot);
                let node =
                    if slot.next.is_some() { self.graph.add_node(item.origin) } else { parent };
                self.graph.add_split(node, item.slot, item.node, child);
                (item.node, child) = (node, slot.empty_next);
            }
        }
        Ok(())
    }
}
