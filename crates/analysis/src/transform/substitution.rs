//! Writes a nonterminal's alternatives into one place where it is used.

use super::draft::Draft;
use super::{Change, Transformed};
use crate::TooLarge;
use crate::wording::code;
use base::words::quoted;
use cfg::{Grammar, RuleId};

/// `at` is a place in the rule's right side.
pub fn substitute(grammar: &Grammar, rule: RuleId, at: usize) -> Result<Transformed, TooLarge> {
    Transformed::of(grammar, change(grammar, rule, at), "Only a nonterminal can be replaced.")
}

fn change(grammar: &Grammar, rule: RuleId, at: usize) -> Change {
    let (left, right) = (grammar[rule].left, &grammar[rule].right);
    let Some(used) = right.get(at).and_then(|symbol| symbol.nonterminal()) else { return Ok(None) };
    let mut draft = Draft::for_reshaping(grammar);
    let written =
        |&it: &RuleId| draft.rule(left, &[&right[..at], &grammar[it].right, &right[at + 1..]]);
    let new = grammar.rules_of(used).iter().map(written).collect::<Result<Vec<_>, _>>()?;
    let mut rules = std::mem::take(&mut draft[left]);
    let place = grammar.rules_of(left).partition_point(|&it| it < rule);
    rules.splice(place..=place, new);
    draft.set(left, rules);
    let sentence = format!(
        "In {}, {} is replaced by each of its alternatives.",
        code(&grammar.spell_rule(rule)),
        quoted(&grammar[used].name)
    );
    Ok(Some((draft.finish(), sentence)))
}
