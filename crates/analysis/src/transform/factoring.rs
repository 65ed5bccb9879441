//! `A → α β | α γ` becomes `A → α A'` and `A' → β | γ` (Dragon book, algorithm 4.21).

use super::{Change, Draft, names};
use cfg::{Grammar, NonterminalId, Rule, Symbol};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;

pub fn factor(grammar: &Grammar) -> Change {
    let starts_alike = |&left: &NonterminalId| {
        let mut seen = FxHashSet::default();
        grammar
            .rules_of(left)
            .iter()
            .filter_map(|&id| grammar[id].right.first())
            .any(|it| !seen.insert(it))
    };
    let factored: Vec<NonterminalId> = grammar.nonterminal_ids().filter(starts_alike).collect();
    if factored.is_empty() {
        return Ok(None);
    }
    let mut draft = Draft::for_reshaping(grammar);
    let mut pending = VecDeque::from(factored.clone());
    while let Some(left) = pending.pop_front() {
        let old = std::mem::take(&mut draft[left]);
        draft.set(left, old);
        for mut group in by_first_symbol(std::mem::take(&mut draft[left])) {
            if group.len() == 1 {
                draft[left].append(&mut group);
                continue;
            }
            let first = &group[0].right;
            let shared =
                |rule: &Rule| rule.right.iter().zip(first).take_while(|(a, b)| a == b).count();
            let length = group.iter().map(shared).min().unwrap_or(0);
            let tail = draft.add(left);
            let head = draft.rule(left, &[&first[..length], &[Symbol::Nonterminal(tail)]])?;
            draft[left].push(head);
            for rule in &group {
                let rest = draft.rule(tail, &[&rule.right[length..]])?;
                draft[tail].push(rest);
            }
            draft[tail].sort_by_key(|rule| rule.right.is_empty());
            pending.push_back(tail);
        }
    }
    let names = names(grammar, &factored);
    let sentence = match draft.added() {
        Some(added) => format!(
            "Alternatives of {names} that started alike now share that start, and go on in {added}."
        ),
        None => format!("Repeated alternatives of {names} are now written once."),
    };
    Ok(Some((draft.finish(), sentence)))
}

fn by_first_symbol(rules: Vec<Rule>) -> Vec<Vec<Rule>> {
    let (mut groups, mut places) = (Vec::new(), FxHashMap::default());
    for rule in rules {
        let place = *places.entry(rule.right.first().copied()).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push(rule);
    }
    groups
}
