//! Writes an automaton as lines of transitions.

use super::{labels, lines, states};
use crate::glyphs;
use crate::print::alphabet_line;
use crate::spelling;
use crate::symbols::built_in;
use automata::{CharSet, Edge, Label, Nfa, State};
use base::limits;
use rustc_hash::{FxHashMap, FxHashSet};

/// Text that reads back with the same states in the same order, the same edges and the same alphabet.
pub fn write_automaton(nfa: &Nfa) -> String {
    let names = distinct(nfa.states.iter().map(|state| &*state.name));
    let name = |state: State| &names[state.index()];
    let mut out = nfa.alphabet.as_ref().map(alphabet_line).unwrap_or_default();
    let texts = label_texts(nfa, &mut out);
    let finals = nfa.state_ids().filter(|&state| nfa[state].accepts.is_some()).map(name);
    let mut edges: Vec<&Edge> = nfa.edges.iter().collect();
    edges.sort_by_key(|edge| edge.from);
    let moves = edges.into_iter().map(|edge| {
        let label = edge.label.as_ref().map_or("ε", |label| &texts[&**label]);
        (&**name(edge.from), &**name(edge.to), label)
    });
    out + &listing(&names, name(nfa.start), finals, moves)
}

/// The declarations, and a line for each pair of states that `moves` joins by some labels.
pub fn listing<'a>(
    names: &'a [String],
    start: &str,
    finals: impl Iterator<Item = &'a String>,
    moves: impl Iterator<Item = (&'a str, &'a str, &'a str)>,
) -> String {
    let list = |names: &mut dyn Iterator<Item = &'a String>| {
        let spelt: Vec<String> = names.map(|name| states::spelt(name)).collect();
        if spelt.is_empty() { "∅".to_owned() } else { spelt.join(", ") }
    };
    let (all, finals) = (list(&mut names.iter()), list(&mut { finals }));
    let mut out = format!("states: {all}\nstart: {}\nfinal: {finals}\n", states::spelt(start));
    let mut arrows: Vec<(&str, &str, Vec<&str>)> = Vec::new();
    let mut places = FxHashMap::default();
    for (from, to, label) in moves {
        let place = *places.entry((from, to)).or_insert_with(|| {
            arrows.push((from, to, Vec::new()));
            arrows.len() - 1
        });
        arrows[place].2.push(label);
    }
    for (from, to, labels) in arrows {
        out += &arrow(&states::spelt(from), &labels.join(","), &states::spelt(to));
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
