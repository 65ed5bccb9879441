//! The ways in which a rule puts members in a set, and the chain of them behind one member.

use super::{SetKind, Sets, nonterminals_in};
use crate::graph::shortest_path;
use crate::{Lookahead, bits};
use base::{Budget, OverBudget};
use cfg::{Grammar, NonterminalId, RuleId, Symbol};
use rustc_hash::FxHashSet;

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

/// Something to ask the reasons for. For ε in FIRST, ask `Nullable`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    Nullable(NonterminalId),
    First(NonterminalId, Lookahead),
    Follow(NonterminalId, Lookahead),
    Predict(RuleId, Lookahead),
}

impl Fact {
    pub fn member(self) -> Option<Lookahead> {
        match self {
            Fact::Nullable(_) => None,
            Fact::First(_, it) | Fact::Follow(_, it) | Fact::Predict(_, it) => Some(it),
        }
    }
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

    fn reasons_to_follow(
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

    /// A short chain of reasons for `fact`, each resting on those before it. It is empty if the fact
    /// is false.
    pub fn why(&self, grammar: &Grammar, fact: Fact) -> Vec<Reason> {
        let (mut chain, mut open) = (Vec::new(), Some(fact));
        while let Some(fact) = open {
            let links = match fact {
                Fact::Nullable(id) => return self.why_nullable(grammar, id),
                Fact::First(id, member) => self.why_first(grammar, id, member),
                Fact::Follow(id, member) => self.why_follow(grammar, id, member),
                Fact::Predict(rule, member) => self.why_predicted(grammar, rule, member),
            };
            chain.extend(links.iter().flatten());
            let last = links.and_then(|links| links.last().copied());
            open = last.zip(fact.member()).and_then(|(last, member)| match last {
                Reason::Precedes { rule, next: at, .. } | Reason::PredictedByFirst { rule, at } => {
                    let next = nonterminals_in(&grammar[rule].right[at..=at]).next();
                    next.map(|id| Fact::First(id, member))
                }
                Reason::PredictedByFollow { rule } => {
                    Some(Fact::Follow(grammar[rule].left, member))
                }
                _ => None,
            });
        }
        chain.reverse();
        chain
    }

    fn why_nullable(&self, grammar: &Grammar, nonterminal: NonterminalId) -> Vec<Reason> {
        let (mut chain, mut seen) = (Vec::new(), FxHashSet::default());
        let mut pending = vec![(nonterminal, false)];
        while let Some((id, is_ready)) = pending.pop() {
            let Some(rule) = self.empty_by[id.0 as usize] else { continue };
            if is_ready {
                chain.push(Reason::Vanishes { rule });
            } else if seen.insert(id) {
                pending.push((id, true));
                let first_part = pending.len();
                pending.extend(nonterminals_in(&grammar[rule].right).map(|part| (part, false)));
                pending[first_part..].reverse();
            }
        }
        chain
    }

    fn why_first(
        &self,
        grammar: &Grammar,
        id: NonterminalId,
        member: Lookahead,
    ) -> Option<Vec<Reason>> {
        shortest_path(id.0, |left| {
            grammar.rules_of(NonterminalId(left)).iter().flat_map(move |&rule| {
                let leading = self.leading(&grammar[rule].right).iter().enumerate();
                leading.filter_map(move |(at, &symbol)| match symbol {
                    Symbol::Nonterminal(next) => Some((Reason::Begins { rule, at }, Some(next.0))),
                    Symbol::Terminal(it) => {
                        (member == it.into()).then_some((Reason::Begins { rule, at }, None))
                    }
                })
            })
        })
    }

    fn why_follow(
        &self,
        grammar: &Grammar,
        id: NonterminalId,
        member: Lookahead,
    ) -> Option<Vec<Reason>> {
        let uses = &uses(grammar);
        shortest_path(id.0, |followed| {
            let is_start = followed == grammar.start().0 && member == Lookahead::end(grammar);
            let places = uses[followed as usize].iter();
            let reasons = places.flat_map(|&(rule, at)| self.reasons_to_follow(grammar, rule, at));
            let links = reasons.filter_map(move |reason| match reason {
                Reason::Precedes { rule, next, .. } => {
                    self.can_start_with(grammar[rule].right[next], member).then_some((reason, None))
                }
                _ => Some((reason, Some(grammar[reason.rule()?].left.0))),
            });
            is_start.then_some((Reason::Start, None)).into_iter().chain(links)
        })
    }

    fn why_predicted(
        &self,
        grammar: &Grammar,
        rule: RuleId,
        member: Lookahead,
    ) -> Option<Vec<Reason>> {
        let right = &grammar[rule].right;
        let at = self.leading(right).iter().position(|&it| self.can_start_with(it, member));
        let can_follow = bits::contains(self.follow_bits(grammar[rule].left), member);
        let by_follow = (can_follow && self.can_all_vanish(right))
            .then_some(Reason::PredictedByFollow { rule });
        Some(vec![at.map(|at| Reason::PredictedByFirst { rule, at }).or(by_follow)?])
    }
}

/// For each nonterminal, the rules and places where it stands on the right.
pub(crate) fn uses(grammar: &Grammar) -> Vec<Vec<(RuleId, usize)>> {
    let mut uses = vec![Vec::new(); grammar.nonterminals().len()];
    for rule in grammar.rule_ids() {
        for (at, &symbol) in grammar[rule].right.iter().enumerate() {
            if let Symbol::Nonterminal(id) = symbol {
                uses[id.0 as usize].push((rule, at));
            }
        }
    }
    uses
}
