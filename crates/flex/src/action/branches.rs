//! The ways through an action, where the matched text and the counters choose among them.

use super::guards::{self, Guard};
use super::test::{Known, Test};
use super::{Action, Reader};
use crate::c::{self, Effect, Token};
use crate::counters::{Change, Counter};
use crate::helpers::{all_of, bare, texts};
use crate::value::Form;
use base::{Budget, OverBudget, limits};
use std::cmp::Ordering;
use std::collections::VecDeque;

/// A tree, whose root is the first.
#[derive(Clone, Debug, Default)]
pub struct Branches(Vec<Branch>);

#[derive(Clone, Debug, Default)]
struct Branch {
    /// To the counters with these numbers, before the tests.
    changes: Vec<(usize, Change)>,
    /// The first that holds picks the branch that many after `next`. If none does, it is one more.
    tests: Vec<Test>,
    next: usize,
    /// Where there is no test left: all that the action does on this way.
    action: Option<Action>,
}

/// A statement that chooses.
struct Fork<'a> {
    end: usize,
    tests: Vec<Test>,
    /// What stands for it after each test, and after none.
    arms: Vec<Vec<Token<'a>>>,
}

impl Branches {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        self.0.iter().filter_map(|it| it.action.as_ref())
    }

    pub fn actions_mut(&mut self) -> impl Iterator<Item = &mut Action> {
        self.0.iter_mut().filter_map(|it| it.action.as_mut())
    }

    pub fn action(&self, branch: u16) -> Option<&Action> {
        self.0.get(usize::from(branch))?.action.as_ref()
    }

    /// The branch that is taken. It has no action if a test could not be decided.
    pub fn take(&self, text: &[u8], counts: &mut [Option<i64>]) -> u16 {
        let mut at = 0;
        while let Some(Branch { changes, tests, next, .. }) = self.0.get(at) {
            for &(counter, change) in changes {
                counts[counter] = change.applied(counts[counter], text.len());
            }
            let results = tests.iter().map(|it| it.holds(text, counts));
            at = match results.enumerate().find(|it| it.1 != Some(false)) {
                Some((arm, Some(_))) => next + arm,
                None if !tests.is_empty() => next + tests.len(),
                None => break,
                Some((_, None)) => {
                    counts.fill(None);
                    break;
                }
            };
        }
        at as u16
    }
}

impl Reader<'_> {
    /// Empty if `whole`, which is the action read without them, says as much.
    pub fn branches(
        &mut self,
        code: &str,
        matched: Option<&str>,
        whole: &Action,
        counters: &[Counter],
    ) -> Result<Branches, OverBudget> {
        let code = self.helpers.expanded(code, &mut self.budget)?;
        let (code, known) = (all_of(&code), Known { counters, has_text: !whole.changes_text });
        let counts = code.iter().any(|it| known.counter(it.text).is_some());
        if !counts && whole.doubt.is_none() && whole.value != Form::Unknown {
            return Ok(Branches::default());
        }
        let (mut all, mut pending) = (Vec::new(), VecDeque::from([(code, 0)]));
        while let Some((code, from)) = pending.pop_front() {
            let mut branch = Branch { next: all.len() + pending.len() + 1, ..Branch::default() };
            let room = limits::C_BRANCHES.saturating_sub(branch.next);
            match first_fork(&code, from, known, room, &mut branch.changes, &mut self.budget)? {
                Some((at, Fork { end, tests, arms })) => {
                    self.budget.spend((arms.len() * code.len()) as u64)?;
                    let joined =
                        |arm: &Vec<_>| ([&code[..at], &arm[..], &code[end..]].concat(), at);
                    pending.extend(arms.iter().map(joined));
                    branch.tests = tests;
                }
                None if all.is_empty() && !counts => return Ok(Branches::default()),
                None => branch.action = Some(self.read(&texts(&code).join(" "), matched)?),
            }
            all.push(branch);
        }
        Ok(Branches(all))
    }
}

/// The first after `from` that is sure to be reached and has at most `room` arms, with its index.
/// The changes to counters up to there go to `changes`.
fn first_fork<'a>(
    code: &[Token<'a>],
    from: usize,
    known: Known,
    room: usize,
    changes: &mut Vec<(usize, Change)>,
    budget: &mut Budget,
) -> Result<Option<(usize, Fork<'a>)>, OverBudget> {
    let (guards, uses) = (guards::of(code, budget)?, c::uses(code));
    let written = |at: usize| {
        let own = uses[uses.binary_search_by_key(&at, |it| it.at).ok()?];
        known.counter(code[at].text).filter(|_| own.effect != Effect::Read)
    };
    let (mut has_left, mut may_have_left) = (false, from > 0 && may_leave(&code[..from]));
    for at in from..code.len() {
        let Guard { is_guarded, is_in_loop, .. } = guards[at];
        let (word, is_reached) = (code[at].text, !is_guarded && !is_in_loop);
        let changed = |at: usize, change: Change| {
            let is_sure = is_reached && !may_have_left;
            Some((written(at)?, if is_sure { change } else { Change::Unknown }))
        };
        let fork = match word {
            ";" if has_left => break,
            "if" if is_reached => branching(code, at, known),
            "switch" if is_reached => switching(code, at, known, budget)?,
            "return" if is_reached => choosing(code, at, known),
            _ => None,
        };
        if let Some(fork) = fork.filter(|it| it.arms.len() <= room) {
            let head =
                if word == "return" { fork.end } else { c::closing(code, at + 1).unwrap_or(at) };
            let is_plain = !code[at..head].iter().any(|it| matches!(it.text, "&&" | "||" | "?"));
            changes.extend((at + 1..head).filter_map(|inner| {
                let pairs =
                    [inner - 1, inner].map(|it| Change::of(&code[it..code.len().min(it + 2)]));
                let change = pairs.into_iter().find(|&it| it != Change::Unknown && is_plain);
                changed(inner, change.unwrap_or(Change::Unknown))
            }));
            return Ok(Some((at, fork)));
        }
        if written(at).is_some() {
            let is_part = |it: &&Token| !matches!(it.text, ";" | "{" | "}" | ":");
            let start = at - code[..at].iter().rev().take(2).take_while(is_part).count();
            let length = code[start..].iter().take(6).take_while(is_part).count();
            changes.extend(changed(at, Change::of(&code[start..start + length])));
        }
        if may_leave(&code[at..=at]) && !(is_in_loop && matches!(word, "break" | "continue")) {
            (has_left, may_have_left) = (has_left || is_reached, true);
        }
    }
    Ok(None)
}

fn may_leave(code: &[Token]) -> bool {
    code.iter().any(|it| {
        matches!(it.text, "return" | "break" | "continue" | "goto" | "yyterminate" | "REJECT")
    })
}

/// An `if`.
fn branching<'a>(code: &[Token<'a>], at: usize, known: Known) -> Option<Fork<'a>> {
    let close = c::closing(code, at + 1)?;
    let test = known.test(code.get(at + 2..close)?, 0)?;
    let (middle, end) = (c::statement_end(code, close + 1), c::statement_end(code, at));
    let arms = [code.get(close + 1..middle)?, code.get(middle + 1..end).unwrap_or_default()];
    Some(Fork { end, tests: vec![test], arms: Vec::from(arms.map(<[_]>::to_vec)) })
}

/// `return test ? a : b`.
fn choosing<'a>(code: &[Token<'a>], at: usize, known: Known) -> Option<Fork<'a>> {
    let end = at + code[at..].iter().position(|it| it.text == ";")?;
    let [test, values] = c::split(bare(&code[at + 1..end]), "?")[..] else { return None };
    let values = Some(c::split(values, ":")).filter(|it| it.len() == 2)?;
    let arms = values.into_iter().map(|it| [&code[at..=at], it].concat()).collect();
    Some(Fork { end, tests: vec![known.test(test, 0)?], arms })
}

/// A `switch`, unless it has a `break` under a condition.
fn switching<'a>(
    code: &[Token<'a>],
    at: usize,
    known: Known,
    budget: &mut Budget,
) -> Result<Option<Fork<'a>>, OverBudget> {
    let end = c::statement_end(code, at);
    let close = c::closing(code, at + 1).unwrap_or(end);
    let (Some(subject), Some(body)) = (code.get(at + 2..close), code.get(close + 2..end - 1))
    else {
        return Ok(None);
    };
    let guards = guards::of(body, budget)?;
    let own = |word: &str| {
        Vec::from_iter(
            (0..body.len()).filter(|&it| body[it].text == word && !guards[it].is_in_loop),
        )
    };
    let (labels, breaks) = (own("case"), own("break"));
    if labels.is_empty() || breaks.iter().any(|&it| guards[it].is_guarded) {
        return Ok(None);
    }
    budget.spend((labels.len() * body.len()) as u64)?;
    let arm = |start: usize| {
        let end = breaks.iter().copied().find(|&it| it >= start).unwrap_or(body.len());
        body.get(start..end).unwrap_or_default().to_vec()
    };
    let test = |&label: &usize| {
        let value = body.get(label + 1..label + 3).filter(|it| it[1].text == ":")?;
        Test::compare(known.term(subject)?, &[Ordering::Equal], known.term(&value[..1])?)
    };
    let default = own("default").first().map_or(body.len(), |it| it + 2);
    let arms = labels.iter().map(|it| it + 3).chain([default]).map(arm).collect();
    Ok(labels.iter().map(test).collect::<Option<_>>().map(|tests| Fork { end, tests, arms }))
}
