//! For each terminal, the items that can make use of it as the next token.

use super::tables::Slot;
use crate::plain::Plain;
use crate::{Symbol, TerminalId};
use base::{Budget, OverBudget};
use fixedbitset::FixedBitSet;

#[derive(Debug)]
pub(crate) struct Lookahead {
    filters: Vec<Filter>,
    /// The slots whose rest derives more than ε.
    unspent: FixedBitSet,
}

#[derive(Debug)]
pub(crate) struct Filter {
    pub terminal: TerminalId,
    /// The slots whose rest can start with the terminal.
    pub starts: FixedBitSet,
    /// The nonterminals that it can follow.
    pub follows: FixedBitSet,
}

impl Lookahead {
    pub fn new(plain: &Plain, slots: &[Slot], budget: &mut Budget) -> Result<Self, OverBudget> {
        let count = plain.grammar.nonterminals().len();
        let mut uses = vec![Vec::new(); plain.symbol_count()];
        let mut lasts = vec![Vec::new(); count];
        for (at, slot) in slots.iter().enumerate() {
            let Some(next) = slot.next else { continue };
            uses[plain.code(next)].push(at);
            if slots[at + 1].rest_length == 0 {
                lasts[slot.left.0 as usize].extend(next.nonterminal());
            }
        }
        let mut unspent = FixedBitSet::with_capacity(slots.len());
        let mut filters = Vec::new();
        for terminal in plain.grammar.terminal_ids() {
            budget.spend((slots.len() + count) as u64 / 16)?;
            let mut starts = FixedBitSet::with_capacity(slots.len());
            let mut started = FixedBitSet::with_capacity(count);
            let mut followed = Vec::new();
            let mut pending = uses[plain.code(Symbol::Terminal(terminal))].clone();
            while let Some(at) = pending.pop() {
                budget.spend(1)?;
                if starts.put(at) {
                    continue;
                }
                if slots[at].dot > 0 {
                    let before = slots[at - 1].next;
                    followed.extend(before.and_then(Symbol::nonterminal));
                    let is_nullable = before.is_some_and(|symbol| plain.yields.is_nullable(symbol));
                    pending.extend(is_nullable.then_some(at - 1));
                } else if !started.put(slots[at].left.0 as usize) {
                    pending.extend(&uses[slots[at].left.0 as usize]);
                }
            }
            let mut follows = FixedBitSet::with_capacity(count);
            while let Some(id) = followed.pop() {
                budget.spend(1)?;
                if !follows.put(id.0 as usize) {
                    followed.extend(&lasts[id.0 as usize]);
                }
            }
            unspent.union_with(&starts);
            filters.push(Filter { terminal, starts, follows });
        }
        Ok(Lookahead { filters, unspent })
    }

    pub fn filter(&self, terminal: TerminalId) -> Option<&Filter> {
        self.filters.get(terminal.0 as usize)
    }

    /// Whether the rest of the slot derives ε and nothing else.
    pub fn is_spent(&self, slot: u32) -> bool {
        !self.unspent[slot as usize]
    }
}
