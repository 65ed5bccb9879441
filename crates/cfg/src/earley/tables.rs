//! What is worked out once for a grammar and used for every input.

use super::lookahead::Lookahead;
use crate::forest::graph::{Graph, NOTHING};
use crate::plain::Plain;
use crate::{NonterminalId, Rule, RuleId, Symbol};
use base::{Budget, OverBudget};

/// A rule with a dot in it. The slots of a rule are numbered one after another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    pub rule: RuleId,
    pub left: NonterminalId,
    pub dot: u32,
    pub next: Option<Symbol>,
    /// The forest's node for the ways in which `next` derives ε, if it does.
    pub empty_next: u32,
    /// The length of the shortest string that the rest derives.
    pub rest_length: u32,
}

/// A slot that has only nullable symbols before its dot.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Opening {
    pub slot: u32,
    pub left: NonterminalId,
    /// The forest's node for those symbols.
    pub node: u32,
}

#[derive(Debug)]
pub(crate) struct Tables {
    pub plain: Plain,
    pub slots: Vec<Slot>,
    /// By the code of the symbol after the dot.
    pub openings: Vec<Vec<Opening>>,
    /// By nonterminal: those that its rules can start with.
    pub corners: Vec<Vec<NonterminalId>>,
    pub lookahead: Lookahead,
    /// By nonterminal: whether it may be part of a chain of right recursion.
    pub is_chained: Vec<bool>,
    /// The trees of ε are the same everywhere, so every forest starts with these nodes.
    pub empties: Graph,
}

impl Tables {
    pub fn new(plain: Plain, budget: &mut Budget) -> Result<Tables, OverBudget> {
        let (grammar, yields) = (&plain.grammar, &plain.yields);
        let mut empties = Graph::default();
        let empty_nodes: Vec<u32> = (grammar.nonterminal_ids())
            .map(|id| yields.is_nullable(Symbol::Nonterminal(id)))
            .map(|is_nullable| if is_nullable { empties.add_node(NOTHING) } else { NOTHING })
            .collect();
        let empty_node = |id: NonterminalId| empty_nodes[id.0 as usize];
        let mut slots = Vec::new();
        let mut openings = vec![Vec::new(); plain.symbol_count()];
        let mut corners = vec![Vec::new(); grammar.nonterminals().len()];
        for rule in grammar.rule_ids() {
            let &Rule { left, ref right, .. } = &grammar[rule];
            let first = slots.len();
            let mut rest_length = 0u32;
            for dot in (0..=right.len()).rev() {
                let next = right.get(dot).copied();
                rest_length =
                    rest_length.saturating_add(yields.length(next.as_slice()).unwrap_or(0));
                let empty_next = next.and_then(Symbol::nonterminal).map_or(NOTHING, empty_node);
                slots.push(Slot { rule, left, dot: dot as u32, next, empty_next, rest_length });
            }
            slots[first..].reverse();
            if right.is_empty() {
                empties.add_split(empty_node(left), first as u32, NOTHING, NOTHING);
            }
            let mut node = NOTHING;
            for (slot, &symbol) in (first as u32..).zip(yields.leading(right)) {
                openings[plain.code(symbol)].push(Opening { slot, left, node });
                corners[left.0 as usize].extend(symbol.nonterminal());
                let skipped = slots[slot as usize].empty_next;
                if skipped != NOTHING {
                    let is_last = slots[slot as usize + 1].next.is_none();
                    let longer = if is_last { empty_node(left) } else { empties.add_node(NOTHING) };
                    empties.add_split(longer, slot + 1, node, skipped);
                    node = longer;
                }
            }
        }
        let lookahead = Lookahead::new(&plain, &slots, budget)?;
        let is_chained = chained(grammar.nonterminals().len(), &slots, &lookahead);
        Ok(Tables { plain, slots, openings, corners, lookahead, is_chained, empties })
    }

    pub fn slot(&self, slot: u32) -> &Slot {
        &self.slots[slot as usize]
    }
}

/// Peels off the nonterminals that end no rule of one that is left. Right recursion remains.
fn chained(count: usize, slots: &[Slot], lookahead: &Lookahead) -> Vec<bool> {
    let tails = (0..).zip(slots).filter_map(|(at, slot)| {
        let last = slot.next?.nonterminal()?;
        lookahead.is_spent(at + 1).then_some((slot.left.0 as usize, last.0 as usize))
    });
    let (mut lasts, mut uses) = (vec![Vec::new(); count], vec![0; count]);
    for (left, last) in tails {
        lasts[left].push(last);
        uses[last] += 1;
    }
    let mut unused: Vec<usize> = (0..count).filter(|&id| uses[id] == 0).collect();
    while let Some(left) = unused.pop() {
        for &last in &lasts[left] {
            uses[last] -= 1;
            unused.extend((uses[last] == 0).then_some(last));
        }
    }
    uses.iter().map(|&count| count > 0).collect()
}
