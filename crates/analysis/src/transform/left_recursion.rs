//! The Dragon book's algorithm 4.19, applied only among nonterminals that can start with each other.
//!
//! It is sure to work only without ε-rules and cycles, but mostly works with them too. So those are
//! removed only if it has failed.

use super::{Change, Draft, empty_rules, kept_and_gone, names, unit_rules};
use crate::graph::cycles;
use crate::{Sets, TooLarge};
use cfg::{Grammar, NonterminalId, Rule, Symbol};

pub fn remove(grammar: &Grammar) -> Change {
    let Some((new, sentence)) = substitute(grammar)? else { return Ok(None) };
    if Sets::of(&new)?.left_recursive(&new).is_empty() {
        return Ok(Some((new, sentence)));
    }
    let (mut plain, mut sentences) = (grammar.clone(), Vec::new());
    if let Some((without, _)) = empty_rules::remove(&plain)? {
        plain = without;
        sentences.push(
            "Nullable symbols hid some of the left recursion, so the ε-rules are removed first."
                .to_owned(),
        );
    }
    if has_cycle(&plain)
        && let Some((without, _)) = unit_rules::remove(&plain)?
    {
        plain = without;
        sentences
            .push("A nonterminal derives just itself, so the unit rules are removed.".to_owned());
    }
    if let Some((without, sentence)) = substitute(&plain)? {
        plain = without;
        sentences.push(sentence);
    }
    Ok(Some((plain, sentences.join(" "))))
}

fn has_cycle(grammar: &Grammar) -> bool {
    let units = |left| {
        grammar
            .rules_of(left)
            .iter()
            .filter_map(|&id| Some(unit_rules::target(&grammar[id])?.0))
            .collect()
    };
    cycles(&Vec::from_iter(grammar.nonterminal_ids().map(units))).iter().any(Option::is_some)
}

fn substitute(grammar: &Grammar) -> Change {
    let groups = Sets::of(grammar)?.left_recursive_groups(grammar);
    let group = |id: NonterminalId| groups.get(id.0 as usize).copied().flatten();
    let recursive: Vec<NonterminalId> =
        grammar.nonterminal_ids().filter(|&id| group(id).is_some()).collect();
    if recursive.is_empty() {
        return Ok(None);
    }
    let (mut draft, mut is_indirect) = (Draft::for_reshaping(grammar), false);
    for &left in &recursive {
        // Each rule comes with the first nonterminal that may still be written out at its start.
        let mut pending: Vec<(Rule, u32)> =
            draft[left].drain(..).rev().map(|rule| (rule, 0)).collect();
        let mut rules = Vec::new();
        while let Some((rule, from)) = pending.pop() {
            let first = rule.right.first().and_then(|it| it.nonterminal());
            let Some(earlier) =
                first.filter(|&it| (from..left.0).contains(&it.0) && group(it) == group(left))
            else {
                rules.push(rule);
                continue;
            };
            is_indirect = true;
            for alternative in draft[earlier].clone().iter().rev() {
                pending.push((
                    draft.rule(left, &[&alternative.right, &rule.right[1..]])?,
                    earlier.0 + 1,
                ));
            }
        }
        draft.set(left, rules);
        remove_immediate(&mut draft, left)?;
    }
    let (added, new) = (draft.added(), draft.finish());
    let (recursive, _) = kept_and_gone(grammar, &new, recursive);
    if recursive.is_empty() {
        return Ok(Some((new, String::new())));
    }
    let mut sentence = format!("The left recursion of {} is gone.", names(grammar, &recursive));
    if is_indirect {
        sentence += " Where it was indirect, the earlier nonterminal's alternatives were written out first.";
    }
    if let Some(added) = added {
        sentence +=
            &format!(" What was repeated on the left is now repeated on the right, by {added}.");
    }
    Ok(Some((new, sentence)))
}

/// `A → A α | β` becomes `A → β A'` and `A' → α A' | ε`.
fn remove_immediate(draft: &mut Draft, left: NonterminalId) -> Result<(), TooLarge> {
    let is_recursive = |rule: &Rule| rule.right.first() == Some(&Symbol::Nonterminal(left));
    let (recursive, others): (Vec<Rule>, Vec<Rule>) = draft[left].drain(..).partition(is_recursive);
    if recursive.is_empty() || others.is_empty() {
        draft[left] = others;
        return Ok(());
    }
    let tail = draft.add(left);
    let again = [Symbol::Nonterminal(tail)];
    draft[left] =
        others.iter().map(|it| draft.rule(left, &[&it.right, &again])).collect::<Result<_, _>>()?;
    draft[tail] = recursive
        .iter()
        .map(|it| draft.rule(tail, &[&it.right[1..], &again]))
        .collect::<Result<_, _>>()?;
    draft[tail].push(Rule::new(tail, Vec::new()));
    Ok(())
}
