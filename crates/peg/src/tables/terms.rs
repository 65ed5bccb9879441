//! A rule with its calls and its implicit whitespace written out, in the fewest kinds of operator.

use super::Obstacle;
use super::formula::MEMO_WORK;
use crate::grammar::{Expr, ExprKind, Grammar, Modifier, RuleId, Times};
use automata::{CharSet, ClassNames};
use base::{Budget, OverBudget};
use rustc_hash::{FxHashMap, FxHashSet};

/// Terms are numbered in the order they are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TermId(u32);

#[derive(Clone, Debug)]
pub enum Term {
    Empty,
    StartOfInput,
    Char(CharSet),
    Sequence(TermId, TermId),
    Choice(TermId, TermId),
    Star(TermId),
    Not(TermId),
}

/// A rule, and whether it skips whitespace between its parts where it is called.
type Use = (RuleId, bool);

pub struct Terms<'a> {
    grammar: &'a Grammar,
    trivia: [Option<RuleId>; 2],
    terms: Vec<Term>,
    rules: FxHashMap<Use, TermId>,
    /// Rules that match one character of a set, and pest's own classes, as they were met.
    class_rules: Vec<(&'a str, TermId)>,
    classes: Vec<(&'a str, TermId)>,
    skips_whitespace: bool,
}

impl<'a> Terms<'a> {
    pub fn new(grammar: &'a Grammar) -> Terms<'a> {
        let trivia = ["WHITESPACE", "COMMENT"].map(|name| grammar.find(name));
        Terms {
            grammar,
            trivia,
            terms: Vec::new(),
            rules: FxHashMap::default(),
            class_rules: Vec::new(),
            classes: Vec::new(),
            skips_whitespace: false,
        }
    }

    pub fn get(&self, term: TermId) -> &Term {
        &self.terms[term.0 as usize]
    }

    /// Whether any rule that was added skips whitespace between its parts.
    pub const fn skips_whitespace(&self) -> bool {
        self.skips_whitespace
    }

    /// The names of the classes that were met, but for `subject`, which would explain nothing.
    pub fn class_names(&self, subject: Option<&str>) -> ClassNames {
        let mut names = ClassNames::default();
        for &(name, term) in self.class_rules.iter().chain(&self.classes) {
            match self.get(term) {
                Term::Char(set) if Some(name) != subject => names.add(name, set),
                _ => {}
            }
        }
        names
    }

    /// The terms that `root` is made of, itself included.
    pub fn inside(&self, root: TermId) -> Vec<TermId> {
        let (mut pending, mut seen, mut found) = (vec![root], FxHashSet::default(), Vec::new());
        while let Some(id) = pending.pop() {
            if seen.insert(id) {
                found.push(id);
                match *self.get(id) {
                    Term::Sequence(a, b) | Term::Choice(a, b) => pending.extend([b, a]),
                    Term::Star(inner) | Term::Not(inner) => pending.push(inner),
                    _ => {}
                }
            }
        }
        found
    }

    /// Writes out `pattern`, a call or a terminal, as pest runs it outside any atomic rule.
    pub fn add(&mut self, pattern: &'a Expr, budget: &mut Budget) -> Result<TermId, Obstacle> {
        let roots = pattern.calls().map(|rule| (self.use_of(rule, true), false));
        let mut pending: Vec<(Use, bool)> = roots.collect();
        let mut open = FxHashSet::default();
        while let Some((used @ (rule, skips), callees_are_done)) = pending.pop() {
            budget.spend(MEMO_WORK)?;
            let body = &self.grammar[rule].body;
            if callees_are_done {
                let term = self.lower(body, skips, budget)?;
                self.rules.insert(used, term);
                self.class_rules.push((&self.grammar[rule].name, term));
            } else if !self.rules.contains_key(&used) {
                if !open.insert(used) {
                    return Err(Obstacle::Recursion(rule));
                }
                pending.push((used, true));
                let has_gaps = skips && body.descendants().any(is_spaced);
                let trivia = self.trivia.into_iter().flatten().filter(|_| has_gaps);
                let callees: Vec<RuleId> = trivia.chain(body.calls()).collect();
                pending.extend(callees.iter().rev().map(|&rule| (self.use_of(rule, skips), false)));
            }
        }
        self.lower(pattern, true, budget)
    }

    fn use_of(&self, rule: RuleId, caller_skips: bool) -> Use {
        let skips = match self.grammar[rule].modifier {
            _ if self.grammar[rule].is_trivia() || self.trivia == [None, None] => false,
            Modifier::Atomic | Modifier::CompoundAtomic => false,
            Modifier::NonAtomic => true,
            Modifier::Normal | Modifier::Silent => caller_skips,
        };
        (rule, skips)
    }

    /// The rules that `expr` calls have been lowered already.
    fn lower(
        &mut self,
        expr: &'a Expr,
        skips: bool,
        budget: &mut Budget,
    ) -> Result<TermId, Obstacle> {
        let parts = expr.parts().iter().map(|part| self.lower(part, skips, budget));
        let parts = parts.collect::<Result<Vec<TermId>, Obstacle>>()?;
        let gap = if skips && is_spaced(expr) { Some(self.gap(budget)?) } else { None };
        Ok(match &expr.kind {
            ExprKind::Text(text) => self.text(text, CharSet::single, budget)?,
            ExprKind::AnyCase(text) => self.text(text, either_case, budget)?,
            ExprKind::Class { name, set } => {
                let term = self.push(Term::Char(set.clone()), budget)?;
                // A range such as `'a'..'z'` is no name.
                self.classes.extend((!name.starts_with('\'')).then_some((name.as_str(), term)));
                term
            }
            ExprKind::Newline => {
                let ends = ["\n", "\r\n", "\r"].map(|end| self.text(end, CharSet::single, budget));
                self.choice(&[ends[0]?, ends[1]?, ends[2]?], budget)?
            }
            ExprKind::StartOfInput => self.push(Term::StartOfInput, budget)?,
            ExprKind::EndOfInput => {
                let any = self.push(Term::Char(CharSet::any()), budget)?;
                self.push(Term::Not(any), budget)?
            }
            ExprKind::Call(rule) => self.rules[&self.use_of(*rule, skips)],
            ExprKind::Sequence(_) => self.sequence(&parts, gap, budget)?,
            ExprKind::Choice(_) => self.choice(&parts, budget)?,
            ExprKind::Repeat(_, times) => self.repeat(parts[0], *times, gap, budget)?,
            ExprKind::Ahead(_) => {
                let not = self.push(Term::Not(parts[0]), budget)?;
                self.push(Term::Not(not), budget)?
            }
            ExprKind::NotAhead(_) => self.push(Term::Not(parts[0]), budget)?,
            ExprKind::Push(_) | ExprKind::Stack(_) => return Err(Obstacle::Stack(expr.span)),
        })
    }

    /// What pest skips between parts, which comes to `(WHITESPACE | COMMENT)*`.
    fn gap(&mut self, budget: &mut Budget) -> Result<TermId, OverBudget> {
        self.skips_whitespace = true;
        let trivia: Vec<TermId> =
            self.trivia.iter().flatten().map(|&rule| self.rules[&(rule, false)]).collect();
        let either = self.choice(&trivia, budget)?;
        self.push(Term::Star(either), budget)
    }

    fn repeat(
        &mut self,
        part: TermId,
        times: Times,
        gap: Option<TermId>,
        budget: &mut Budget,
    ) -> Result<TermId, OverBudget> {
        let empty = self.push(Term::Empty, budget)?;
        let optional = self.choice(&[part, empty], budget)?;
        let another = self.sequence(&[gap.unwrap_or(empty), part], None, budget)?;
        let others = self.push(Term::Star(another), budget)?;
        let one_or_more = self.sequence(&[part, others], None, budget)?;
        let zero_or_more = self.choice(&[one_or_more, empty], budget)?;
        match times {
            Times::Optional => Ok(optional),
            Times::ZeroOrMore => Ok(zero_or_more),
            Times::OneOrMore => Ok(one_or_more),
            Times::Counted { min, max } => {
                budget.spend(u64::from(max.unwrap_or(min)) * MEMO_WORK)?;
                let mut parts = vec![part; min as usize];
                match max {
                    Some(max) => parts.resize(max as usize, optional),
                    None => parts.push(zero_or_more),
                }
                self.sequence(&parts, gap, budget)
            }
        }
    }

    fn text(
        &mut self,
        text: &str,
        set_of: fn(char) -> CharSet,
        budget: &mut Budget,
    ) -> Result<TermId, OverBudget> {
        let chars = text.chars().map(|c| self.push(Term::Char(set_of(c)), budget));
        let chars = chars.collect::<Result<Vec<TermId>, OverBudget>>()?;
        self.sequence(&chars, None, budget)
    }

    fn sequence(
        &mut self,
        parts: &[TermId],
        gap: Option<TermId>,
        budget: &mut Budget,
    ) -> Result<TermId, OverBudget> {
        let Some((&last, before)) = parts.split_last() else {
            return self.push(Term::Empty, budget);
        };
        let mut before = before.iter().rev().flat_map(|&part| gap.into_iter().chain([part]));
        before.try_fold(last, |rest, first| {
            let excluded = if let Term::Not(not) = *self.get(first) { self.set(not) } else { None };
            let term = match (excluded, self.set(rest)) {
                (Some(excluded), Some(set)) => Term::Char(set.difference(excluded)),
                _ => Term::Sequence(first, rest),
            };
            self.push(term, budget)
        })
    }

    fn choice(&mut self, parts: &[TermId], budget: &mut Budget) -> Result<TermId, OverBudget> {
        let Some((&last, before)) = parts.split_last() else {
            return self.push(Term::Char(CharSet::default()), budget);
        };
        before.iter().rev().try_fold(last, |rest, &first| {
            let term = match (self.set(first), self.set(rest)) {
                (Some(first), Some(rest)) => Term::Char(first.union(rest)),
                _ => Term::Choice(first, rest),
            };
            self.push(term, budget)
        })
    }

    pub fn set(&self, term: TermId) -> Option<&CharSet> {
        if let Term::Char(set) = self.get(term) { Some(set) } else { None }
    }

    fn push(&mut self, term: Term, budget: &mut Budget) -> Result<TermId, OverBudget> {
        let ranges = if let Term::Char(set) = &term { set.ranges().count() } else { 0 };
        budget.spend(MEMO_WORK + ranges as u64)?;
        self.terms.push(term);
        Ok(TermId(self.terms.len() as u32 - 1))
    }
}

fn either_case(c: char) -> CharSet {
    CharSet::single(c.to_ascii_lowercase()).union(&CharSet::single(c.to_ascii_uppercase()))
}

/// Whether `expr` itself has places where a rule that is not atomic skips whitespace.
fn is_spaced(expr: &Expr) -> bool {
    match expr.kind {
        ExprKind::Sequence(_) => true,
        ExprKind::Repeat(_, times) => times.bounds().1.is_none_or(|most| most > 1),
        _ => false,
    }
}
