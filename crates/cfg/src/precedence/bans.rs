//! Which rules the precedence declarations ban from where.
//!
//! Bison settles a conflict between reducing a rule and shifting a terminal. Where it shifts, the
//! rule cannot end just before that terminal, so it is banned from the whole *right edge* of the
//! subtree there. Where it reduces, a rule that would go on with that terminal is banned from the
//! *left edge* of the reduced rule's last child. Only real conflicts ban anything: `a * - b` stays a
//! sentence however loosely `-` binds.

use crate::facts::{Yields, reach};
use crate::{Associativity, Grammar, NonterminalId, Rule, RuleId, Symbol};
use base::{Budget, OverBudget};
use fixedbitset::FixedBitSet;
use std::cmp::Ordering;

/// The terminals that can start some symbols, and whether those can be empty.
#[derive(Clone)]
struct Start {
    terminals: FixedBitSet,
    is_nullable: bool,
}

pub(super) struct Bans<'a> {
    grammar: &'a Grammar,
    /// By nonterminal: the nonterminals that can be on its left edge, and on its right edge.
    left_edges: Vec<FixedBitSet>,
    right_edges: Vec<FixedBitSet>,
    /// By rule and position: how the rest of the rule starts.
    starts: Vec<Vec<Start>>,
    /// By terminal: the rules that cannot end before it.
    before: Vec<FixedBitSet>,
    /// By rule: the rules that cannot be on the left edge of its last child.
    under: Vec<FixedBitSet>,
}

impl<'a> Bans<'a> {
    pub fn of(grammar: &'a Grammar, budget: &mut Budget) -> Result<Bans<'a>, OverBudget> {
        let size: usize = grammar.rules().iter().map(|rule| rule.right.len() + 1).sum();
        let passes = grammar.nonterminals().len() + grammar.terminals().len() / 8;
        budget.spend(size as u64 * passes as u64)?;
        let yields = Yields::of(grammar);
        let all = || grammar.nonterminal_ids();
        let none = FixedBitSet::with_capacity(grammar.rules().len());
        let mut bans = Bans {
            grammar,
            left_edges: all().map(|id| reach(grammar, id, |r| &r[..r.len().min(1)])).collect(),
            right_edges: all().map(|id| reach(grammar, id, |r| yields.trailing(r))).collect(),
            starts: starts(grammar, &yields),
            before: vec![none.clone(); grammar.terminals().len()],
            under: vec![none; grammar.rules().len()],
        };
        for rule in grammar.rule_ids().filter(|&rule| grammar.precedence_of(rule).is_some()) {
            budget.spend(size as u64)?;
            bans.settle_conflicts_of(rule);
        }
        Ok(bans)
    }

    /// Finds the rules that can go on where `rule` is complete.
    fn settle_conflicts_of(&mut self, rule: RuleId) {
        let grammar = self.grammar;
        let Rule { left, right, .. } = &grammar[rule];
        let beside = &self.left_edges[sole_user(grammar, *left).0 as usize];
        let last = right.last().and_then(|symbol| symbol.nonterminal());
        let can_be_last =
            last.is_some_and(|last| reach(grammar, last, unit).contains(left.0 as usize));
        for (rival, other) in grammar.rules().iter().enumerate() {
            let is_beside = beside[other.left.0 as usize] && other.right.starts_with(right);
            let is_under = other.right.first() == right.last()
                && last.is_some_and(|last| self.left_edges[last.0 as usize][other.left.0 as usize]);
            for at in [is_beside.then_some(right.len()), is_under.then_some(1)].iter().flatten() {
                for next in self.starts[rival][*at].terminals.ones() {
                    if choice(grammar, rule, next).is_some_and(|is| is != Associativity::Left) {
                        self.before[next].insert(rule.0 as usize);
                    }
                }
            }
            if is_under && can_be_last {
                let rest = &self.starts[rival][1];
                let is_refused =
                    |next| choice(grammar, rule, next).is_some_and(|is| is != Associativity::Right);
                if !rest.is_nullable && rest.terminals.ones().all(is_refused) {
                    self.under[rule.0 as usize].insert(rival);
                }
            }
        }
    }

    pub fn none(&self) -> FixedBitSet {
        FixedBitSet::with_capacity(self.grammar.rules().len())
    }

    pub fn on_left_edge(
        &self,
        rule: RuleId,
        at: usize,
        child: NonterminalId,
        inherited: &FixedBitSet,
    ) -> FixedBitSet {
        let mut banned = if at == 0 { inherited.clone() } else { self.none() };
        if at + 1 == self.grammar[rule].right.len() {
            banned.union_with(&self.under[rule.0 as usize]);
        }
        self.among(&self.left_edges[child.0 as usize], &banned)
    }

    /// A rule is banned only if it is banned before every terminal that can come next.
    pub fn on_right_edge(
        &self,
        rule: RuleId,
        at: usize,
        child: NonterminalId,
        inherited: &FixedBitSet,
    ) -> FixedBitSet {
        let rest = &self.starts[rule.0 as usize][at + 1];
        let each = rest.terminals.ones().map(|next| &self.before[next]);
        let mut each = each.chain(rest.is_nullable.then_some(inherited));
        let mut banned = each.next().cloned().unwrap_or_else(|| self.none());
        each.for_each(|other| banned.intersect_with(other));
        self.among(&self.right_edges[child.0 as usize], &banned)
    }

    /// Drops the bans that cannot matter, which would only make more copies.
    fn among(&self, lefts: &FixedBitSet, banned: &FixedBitSet) -> FixedBitSet {
        let mut kept = self.none();
        kept.extend(
            banned.ones().filter(|&rule| lefts[self.grammar.rules()[rule].left.0 as usize]),
        );
        kept
    }
}

/// `Left` to reduce, `Right` to shift and `None` for an error, if the declarations say.
fn choice(grammar: &Grammar, rule: RuleId, terminal: usize) -> Option<Associativity> {
    let next = grammar.terminals()[terminal].precedence?;
    Some(match grammar.precedence_of(rule)?.level.cmp(&next.level) {
        Ordering::Greater => Associativity::Left,
        Ordering::Less => Associativity::Right,
        Ordering::Equal => Some(next.associativity).filter(|&it| it != Associativity::Unstated)?,
    })
}

fn unit(right: &[Symbol]) -> &[Symbol] {
    if right.len() == 1 { right } else { &[] }
}

/// The one nonterminal that is expected wherever `used` is, as `stmt` is for `if_stmt`, or `used`.
fn sole_user(grammar: &Grammar, used: NonterminalId) -> NonterminalId {
    let mut uses = grammar.rules().iter().flat_map(|rule| {
        let places = rule.right.iter().enumerate();
        places
            .filter(|(_, symbol)| symbol.nonterminal() == Some(used))
            .map(|(at, _)| (rule.left, at))
    });
    match uses.next() {
        Some((user, 0)) if used != grammar.start() && uses.all(|other| other == (user, 0)) => user,
        _ => used,
    }
}

fn starts(grammar: &Grammar, yields: &Yields) -> Vec<Vec<Start>> {
    let none = FixedBitSet::with_capacity(grammar.terminals().len());
    let first_of = |id| {
        let corners = reach(grammar, id, |right| yields.leading(right));
        let rules = grammar.rules().iter().filter(|rule| corners[rule.left.0 as usize]);
        let symbols = rules.flat_map(|rule| yields.leading(&rule.right));
        let mut first = none.clone();
        first.extend(symbols.filter_map(|symbol| Some(symbol.terminal()?.0 as usize)));
        first
    };
    let first: Vec<FixedBitSet> = grammar.nonterminal_ids().map(first_of).collect();
    let of_rule = |rule: &Rule| {
        let empty = Start { terminals: none.clone(), is_nullable: true };
        let mut starts = vec![empty; rule.right.len() + 1];
        for (at, &symbol) in rule.right.iter().enumerate().rev() {
            if yields.is_nullable(symbol) {
                starts[at] = starts[at + 1].clone();
            } else {
                starts[at].is_nullable = false;
            }
            match symbol {
                Symbol::Terminal(id) => starts[at].terminals.insert(id.0 as usize),
                Symbol::Nonterminal(id) => starts[at].terminals.union_with(&first[id.0 as usize]),
            }
        }
        starts
    };
    grammar.rules().iter().map(of_rule).collect()
}
