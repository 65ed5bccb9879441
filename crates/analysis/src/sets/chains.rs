//! The chain of reasons behind one member of a set.

use super::{Reason, Sets, nonterminals_in};
use crate::graph::shortest_path;
use crate::{Lookahead, bits};
use cfg::{Grammar, NonterminalId, RuleId, Symbol};
use rustc_hash::FxHashSet;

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

impl Sets {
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
