//! JFLAP's labels: nothing is ε, `[0-9]` is a range, and any other is a string to read whole.

use super::xml::{self, Element};
use crate::automaton::{build::check_size, write::distinct};
use crate::notes::Notes;
use crate::spelling;
use automata::{CharSet, Nfa, State};
use base::words::quoted;
use base::{Diagnostic, Span};
use rustc_hash::{FxHashMap, FxHashSet};

pub struct Written<'a> {
    pub from: State,
    pub to: State,
    pub label: Option<Element<'a>>,
    pub span: Span,
}

/// A string gets a state between each two of its characters. Strings that start alike share them,
/// so that `ab` and `ac` are as deterministic here as in JFLAP.
pub fn add(
    text: &str,
    written: &[Written],
    nfa: &mut Nfa,
    notes: &mut Notes,
) -> Result<(), Diagnostic> {
    let drawn = nfa.states.len();
    let (mut between, mut seen) = (FxHashMap::default(), FxHashSet::default());
    for edge in written {
        let characters = edge.label.map_or(Ok(Vec::new()), |label| xml::characters(text, label))?;
        let label: Vec<char> = characters.iter().map(|&(c, _)| c).collect();
        let place = edge.label.map_or(edge.span, xml::span);
        let span = Some(edge.span);
        check_size(nfa.edges.len() + label.len(), place)?;
        let (mut from, mut last) = (edge.from, None);
        match label[..] {
            [] => {}
            ['[', first, '-', end, ']'] if first <= end => {
                last = Some(CharSet::from_ranges([(first, end)]))
            }
            [_, _, ..] if label.contains(&'[') => {
                let message = format!(
                    "JFLAP does not read {} as it looks",
                    quoted(&String::from_iter(&label))
                );
                let hint =
                    "a label with `[` is one range, such as `[0-9]`; draw an edge for each range";
                return Err(Diagnostic::error(place, message).with_hint(hint));
            }
            [ref most @ .., end] => {
                doubt(&label, place).into_iter().for_each(|warning| notes.warn(warning));
                for &c in most {
                    from = *between.entry((from, c)).or_insert_with(|| {
                        let next = nfa.add_state(nfa[edge.from].name.clone(), span);
                        nfa.add_edge(from, Some(spelling::label(CharSet::single(c))), next, span);
                        next
                    });
                }
                last = Some(CharSet::single(end));
            }
        }
        if seen.insert((from, last.clone(), edge.to)) {
            nfa.add_edge(from, last.map(spelling::label), edge.to, span);
        }
    }
    let names = distinct(nfa.states.iter().map(|state| &*state.name));
    nfa.states.iter_mut().zip(names).skip(drawn).for_each(|(state, name)| state.name = name);
    Ok(())
}

fn doubt(label: &[char], span: Span) -> Option<Diagnostic> {
    let shown = quoted(&String::from_iter(label));
    let (reading, hint) = match label {
        ['λ' | 'ε' | 'ϵ' | 'Λ'] => (
            "a symbol to read".to_owned(),
            "an edge that reads nothing has an empty label, which JFLAP draws as λ",
        ),
        [_, rest @ ..] if rest.iter().any(|c| ", |+/;-.".contains(*c)) => (
            format!("{} characters in a row", label.len()),
            "for a choice, draw one edge for each symbol; a range is written `[0-9]`",
        ),
        _ => return None,
    };
    Some(
        Diagnostic::warning(span, format!("as in JFLAP, the label {shown} is {reading}"))
            .with_hint(hint),
    )
}
