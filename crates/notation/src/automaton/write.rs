//! Writes an automaton as lines of transitions.

use super::{labels, lines, states};
use crate::glyphs;
use crate::print::alphabet_line;
use crate::spelling;
use crate::symbols::built_in;
use automata::{CharSet, Label, Nfa, State};
use base::limits;
use rustc_hash::{FxHashMap, FxHashSet};

/// Text that reads back with the same states in the same order, the same edges and the same alphabet.
pub fn write_automaton(nfa: &Nfa) -> String {
    let names: Vec<String> = distinct(nfa.states.iter().map(|state| &*state.name))
        .iter()
        .map(|name| states::spelt(name))
        .collect();
    let mut out = nfa.alphabet.as_ref().map(alphabet_line).unwrap_or_default();
    let texts = label_texts(nfa, &mut out);
    let finals = nfa.state_ids().filter(|&state| nfa[state].accepts.is_some());
    let finals: Vec<&str> = finals.map(|state| &*names[state.index()]).collect();
    out += &format!("states: {}\nstart: {}\n", names.join(", "), names[nfa.start.index()]);
    out +=
        &format!("final: {}\n", if finals.is_empty() { "∅".to_owned() } else { finals.join(", ") });
    let mut arrows: Vec<(State, State, Vec<&str>)> = Vec::new();
    let mut places = FxHashMap::default();
    for edge in &nfa.edges {
        let place = *places.entry((edge.from, edge.to)).or_insert_with(|| {
            arrows.push((edge.from, edge.to, Vec::new()));
            arrows.len() - 1
        });
        arrows[place].2.push(edge.label.as_ref().map_or("ε", |label| &texts[&**label]));
    }
    arrows.sort_by_key(|&(from, ..)| from);
    for (from, to, labels) in arrows {
        out += &arrow(&names[from.index()], &labels.join(","), &names[to.index()]);
        out.push('\n');
    }
    out
}

pub fn arrow(from: &str, labels: &str, to: &str) -> String {
    format!("{from} -{labels}-> {to}")
}

/// The names, with a number after each that is empty or has come before.
pub fn distinct<'a>(names: impl Iterator<Item = &'a str> + Clone) -> Vec<String> {
    let given: FxHashSet<&str> = names.clone().collect();
    let mut counts: FxHashMap<&str, usize> = FxHashMap::from_iter([("", 1)]);
    let unique = |name: &'a str| loop {
        let count = counts.entry(name).or_default();
        *count += 1;
        match format!("{name}_{count}") {
            _ if *count == 1 => return name.to_owned(),
            numbered if !given.contains(&*numbered) => return numbered,
            _ => {}
        }
    };
    names.map(unique).collect()
}

/// How to write each label. A name is kept where it can be, and its definition goes to `out`.
fn label_texts<'a>(nfa: &'a Nfa, out: &mut String) -> FxHashMap<&'a Label, String> {
    let mut seen = FxHashSet::default();
    let labels: Vec<&Label> = nfa
        .edges
        .iter()
        .filter_map(|edge| edge.label.as_deref())
        .filter(|&label| seen.insert(label))
        .collect();
    let covered: CharSet =
        labels.iter().filter(|label| label.text != "other").map(|label| &label.set).collect();
    let rest = nfa.alphabet.clone().unwrap_or_else(CharSet::any).difference(&covered);
    let is_other_exact = labels.iter().all(|label| label.text != "other" || label.set == rest);
    let mut taken: FxHashSet<&str> = nfa.states.iter().map(|state| &*state.name).collect();
    let mut text = |label: &'a Label| {
        let name = &*label.text;
        let is_known = built_in(name).is_some_and(|set| set == label.set)
            || (name == "other" && is_other_exact);
        if is_known {
            return name.to_owned();
        }
        let definition = format!("{name} → {}\n", spelling::class(&label.set));
        let is_free = seen.len() < limits::DEFINITIONS
            && is_definition(name, &definition)
            && taken.insert(name);
        out.extend(is_free.then_some(definition));
        if is_free { name.to_owned() } else { spelling::label_text(&label.set) }
    };
    labels.into_iter().map(|label| (label, text(label))).collect()
}

fn is_definition(name: &str, line: &str) -> bool {
    let line = glyphs::fold(line);
    let defined = lines::sort(&line).definitions.pop().and_then(|line| line.head);
    (2..=limits::NAME_CHARS).contains(&name.chars().count())
        && !labels::is_reserved(name)
        && defined.is_some_and(|head| head.name == name)
}
