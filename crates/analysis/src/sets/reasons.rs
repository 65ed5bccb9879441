//! The ways in which a rule puts members in a set.

use super::{Fact, SetKind, Sets, nonterminals_in};
use crate::{Lookahead, bits};
use base::{Budget, OverBudget};
use cfg::{Grammar, NonterminalId, RuleId, Symbol};

/// `at` and `next` are places in the rule's right side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The whole right side can vanish, so the left is nullable.
    Vanishes { rule: RuleId },
    /// All before `at` can vanish, so its FIRST is in FIRST of the left side.
    Begins { rule: RuleId, at: usize },
    /// The end marker follows the start symbol.
    Start,
    /// All between them can vanish, so FIRST of `next` is in FOLLOW of `at`.
    Precedes { rule: RuleId, at: usize, next: usize },
    /// All after `at` can vanish, so FOLLOW of the left side is in its FOLLOW.
    Ends { rule: RuleId, at: usize },
    /// All before `at` can vanish, so its FIRST predicts the rule.
    PredictedByFirst { rule: RuleId, at: usize },
    /// The whole right side can vanish, so FOLLOW of the left side predicts the rule.
    PredictedByFollow { rule: RuleId },
}

impl Reason {
    pub fn rule(self) -> Option<RuleId> {
        match self {
            Reason::Start => None,
            Reason::Vanishes { rule }
            | Reason::Begins { rule, .. }
            | Reason::Precedes { rule, .. }
            | Reason::Ends { rule, .. }
            | Reason::PredictedByFirst { rule, .. }
            | Reason::PredictedByFollow { rule } => Some(rule),
        }
    }

    /// What it shows about `member`. Only a nonterminal's being nullable needs none.
    pub fn gives(self, grammar: &Grammar, member: Option<Lookahead>) -> Option<Fact> {
        Some(match (self, self.target(grammar)) {
            (Reason::PredictedByFirst { rule, .. } | Reason::PredictedByFollow { rule }, _) => {
                Fact::Predict(rule, member?)
            }
            (_, (SetKind::Nullable, id)) => Fact::Nullable(id),
            (_, (SetKind::First, id)) => Fact::First(id, member?),
            (_, (SetKind::Follow, id)) => Fact::Follow(id, member?),
        })
    }

    /// The set that grows. For a predict set, it is the set of the left side that has the member too.
    pub fn target(self, grammar: &Grammar) -> (SetKind, NonterminalId) {
        match self {
            Reason::Vanishes { rule } => (SetKind::Nullable, grammar[rule].left),
            Reason::Begins { rule, .. } | Reason::PredictedByFirst { rule, .. } => {
                (SetKind::First, grammar[rule].left)
            }
            Reason::Start => (SetKind::Follow, grammar.start()),
            Reason::PredictedByFollow { rule } => (SetKind::Follow, grammar[rule].left),
            Reason::Precedes { rule, at, .. } | Reason::Ends { rule, at } => {
                let followed = nonterminals_in(&grammar[rule].right[at..]).next();
                (SetKind::Follow, followed.unwrap_or(grammar[rule].left))
            }
        }
    }
}

impl Sets {
    /// What `rule` says about sets of one kind, by what is known to be nullable.
    pub(super) fn reasons_in(
        &self,
        grammar: &Grammar,
        rule: RuleId,
        kind: SetKind,
        budget: &mut Budget,
    ) -> Result<Vec<Reason>, OverBudget> {
        let right = &grammar[rule].right;
        let cost = |count: usize| count as u64 * (self.first.width() as u64 + 32);
        let mut reasons = Vec::new();
        match kind {
            SetKind::Nullable => {
                reasons.extend(self.can_all_vanish(right).then_some(Reason::Vanishes { rule }));
            }
            SetKind::First => {
                budget.spend(cost(self.leading(right).len()))?;
                reasons
                    .extend((0..self.leading(right).len()).map(|at| Reason::Begins { rule, at }));
            }
            SetKind::Follow => {
                for at in (0..right.len()).filter(|&at| matches!(right[at], Symbol::Nonterminal(_)))
                {
                    budget.spend(cost(self.leading(&right[at + 1..]).len() + 1))?;
                    reasons.extend(self.reasons_to_follow(grammar, rule, at));
                }
            }
        }
        Ok(reasons)
    }

    pub(super) fn reasons_to_follow(
        &self,
        grammar: &Grammar,
        rule: RuleId,
        at: usize,
    ) -> impl Iterator<Item = Reason> + use<> {
        let after = &grammar[rule].right[at + 1..];
        let nexts = at + 1..at + 1 + self.leading(after).len();
        let ends = self.can_all_vanish(after).then_some(Reason::Ends { rule, at });
        nexts.map(move |next| Reason::Precedes { rule, at, next }).chain(ends)
    }

    /// Adds the members that `reason` brings.
    pub(super) fn add_brought(&self, grammar: &Grammar, reason: Reason, set: &mut [u64]) {
        match reason {
            Reason::Vanishes { .. } => {}
            Reason::Start => bits::insert(set, Lookahead::end(grammar)),
            Reason::Begins { rule, at }
            | Reason::Precedes { rule, next: at, .. }
            | Reason::PredictedByFirst { rule, at } => self.add_first(grammar[rule].right[at], set),
            Reason::Ends { rule, .. } | Reason::PredictedByFollow { rule } => {
                bits::add_all(set, self.follow_bits(grammar[rule].left));
            }
        }
    }
}
