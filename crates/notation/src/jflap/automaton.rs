//! The states and transitions of a finite automaton, in either layout.

use super::edges::{self, Written};
use super::xml::{Element, child, children, span, value};
use crate::Automaton;
use crate::automaton::{build::two_starts, doubts::no_final_state, write::distinct};
use crate::notes::Notes;
use automata::{CharSet, Nfa, Pattern, State};
use base::Diagnostic;
use base::words::quoted;
use rustc_hash::{FxHashMap, FxHashSet};

struct Drawn<'a> {
    element: Element<'a>,
    id: Option<&'a str>,
    name: Option<&'a str>,
    is_start: bool,
    is_final: bool,
    /// The element that holds its `x` and `y`.
    point: Option<Element<'a>>,
}

struct Arrow<'a> {
    element: Element<'a>,
    ends: [Option<&'a str>; 2],
    label: Option<Element<'a>>,
}

pub fn version_7(
    text: &str,
    root: Element,
    notes: &mut Notes,
) -> Result<Option<Automaton>, Diagnostic> {
    // JFLAP 4 has no element around the states.
    let parent = child(root, "automaton").unwrap_or(root);
    let states = children(parent, "state").map(|element| Drawn {
        element,
        id: element.attribute("id").map(str::trim),
        name: element.attribute("name"),
        is_start: child(element, "initial").is_some(),
        is_final: child(element, "final").is_some(),
        point: Some(element),
    });
    let arrows = children(parent, "transition").map(|element| Arrow {
        element,
        ends: ["from", "to"].map(|end| value(element, end)),
        label: child(element, "read"),
    });
    assemble(text, &states.collect::<Vec<_>>(), arrows, notes)
}

pub fn version_8(
    text: &str,
    fsa: Element,
    notes: &mut Notes,
) -> Result<Option<Automaton>, Diagnostic> {
    let parts = |kind: &'static str, tag: &'static str| {
        let structures =
            children(fsa, "structure").filter(move |part| part.attribute("type") == Some(kind));
        structures.flat_map(move |part| children(part, tag))
    };
    let by_id = |kind| {
        parts(kind, "state").filter_map(|state| value(state, "id")).collect::<FxHashSet<_>>()
    };
    let (starts, finals) = (by_id("start_state"), by_id("final_states"));
    let drawing = fsa.parent().into_iter().flat_map(|graph| children(graph, "state_point_map"));
    let points = drawing.flat_map(|map| children(map, "state_point"));
    let points: FxHashMap<_, _> =
        points.filter_map(|point| value(point, "state").zip(child(point, "point"))).collect();
    let states = parts("state_set", "state").map(|element| {
        let id = value(element, "id");
        Drawn {
            element,
            id,
            name: value(element, "name"),
            is_start: id.is_some_and(|id| starts.contains(id)),
            is_final: id.is_some_and(|id| finals.contains(id)),
            point: id.and_then(|id| points.get(id).copied()),
        }
    });
    let arrows = parts("transition_set", "fsa_trans").map(|element| Arrow {
        element,
        ends: ["from", "to"].map(|end| value(child(element, end)?, "id")),
        label: child(element, "input"),
    });
    let mut automaton = assemble(text, &states.collect::<Vec<_>>(), arrows, notes)?;
    if let Some(Automaton { nfa, .. }) = &mut automaton {
        let listed = parts("input_alph", "symbol").filter_map(|symbol| symbol.text()?.parse().ok());
        let listed = CharSet::from_ranges(listed.map(|c| (c, c)));
        let read: CharSet =
            nfa.edges.iter().filter_map(|edge| Some(&edge.label.as_ref()?.set)).collect();
        nfa.alphabet = (!listed.is_subset(&read)).then(|| listed.union(&read));
    }
    Ok(automaton)
}

fn assemble<'a>(
    text: &str,
    states: &[Drawn],
    arrows: impl Iterator<Item = Arrow<'a>>,
    notes: &mut Notes,
) -> Result<Option<Automaton>, Diagnostic> {
    let named = |state: &Drawn| match state.name.filter(|name| !name.trim().is_empty()) {
        Some(name) => name.to_owned(),
        None => format!("q{}", state.id.unwrap_or_default()),
    };
    let given: Vec<String> = states.iter().map(named).collect();
    let (mut nfa, mut ids, mut start) = (Nfa::default(), FxHashMap::default(), None::<State>);
    for ((drawn, name), given) in
        states.iter().zip(distinct(given.iter().map(String::as_str))).zip(&given)
    {
        let span = span(drawn.element);
        if name != *given {
            let message = format!(
                "two states are called {}, so this one is shown as {}",
                quoted(given),
                quoted(&name)
            );
            notes.warn(Diagnostic::warning(span, message));
        }
        let state = nfa.add_state(name, Some(span));
        nfa[state].accepts = drawn.is_final.then_some(Pattern(0));
        if drawn.id.is_none_or(|id| ids.insert(id, state).is_some()) {
            return Err(
                Diagnostic::error(span, "this state has no id of its own").with_hint(SAVE_AGAIN)
            );
        }
        if let Some(first) = drawn.is_start.then(|| start.replace(state)).flatten() {
            return Err(two_starts(&nfa[first].name, &nfa[state].name, span));
        }
    }
    let written = arrows.map(|arrow| {
        let [from, to] = arrow.ends.map(|id| ids.get(id?).copied());
        let (from, to) = from.zip(to).ok_or_else(|| {
            Diagnostic::error(
                span(arrow.element),
                "this transition does not join two of the file's states",
            )
            .with_hint(SAVE_AGAIN)
        })?;
        Ok(Written { from, to, label: arrow.label, span: span(arrow.element) })
    });
    let written = written.collect::<Result<Vec<_>, Diagnostic>>()?;
    let Some(first) = states.first() else { return Ok(None) };
    if start.is_none() {
        let message = format!(
            "no state is marked as initial, so the first, {}, is the start",
            quoted(&nfa.states[0].name)
        );
        notes.warn(Diagnostic::warning(span(first.element), message));
    }
    nfa.start = start.unwrap_or(State(0));
    edges::add(text, &written, &mut nfa, notes)?;
    no_final_state(&nfa, notes);
    let mut positions: Vec<_> = states.iter().map(|state| position(state.point?)).collect();
    positions.resize(nfa.states.len(), None);
    Ok(Some(Automaton { nfa, positions }))
}

const SAVE_AGAIN: &str = "save the file from JFLAP again";

fn position(point: Element) -> Option<(f32, f32)> {
    let coordinate =
        |axis| value(point, axis)?.parse::<f32>().ok().filter(|value| value.is_finite());
    coordinate("x").zip(coordinate("y"))
}
