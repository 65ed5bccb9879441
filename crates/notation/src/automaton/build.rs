//! The automaton that a text's parts describe.

use super::syntax::{Mention, Reads, Subject, Syntax};
use crate::expression::head::ALPHABET;
use crate::notes::Notes;
use automata::{CharSet, Label, Nfa, Pattern, State};
use base::words::{number, quoted};
use base::{Diagnostic, Span, limits};
use rustc_hash::{FxHashMap, FxHashSet};

/// Nothing if the text names no state.
pub fn build(syntax: &Syntax, notes: &mut Notes) -> Result<Option<Nfa>, Diagnostic> {
    let mut nfa = Nfa::default();
    let mut ids: FxHashMap<&str, State> = FxHashMap::default();
    // A list of states below the transitions only adds to them, and does not decide which is first.
    let first_move = syntax.moves().map(|(from, ..)| from.span.start).min().unwrap_or(u32::MAX);
    let lists = syntax.declared(Subject::States).filter(|states| states.span.start < first_move);
    let listed = lists.flat_map(|states| &states.items);
    let placeholders: Vec<Span> =
        syntax.declared(Subject::StartInTuple).map(|states| states.span).collect();
    for state in listed
        .chain(syntax.mentions())
        .filter(|state| placeholders.binary_search(&state.span).is_err())
    {
        ids.entry(&state.name).or_insert_with(|| nfa.add_state(&state.name, Some(state.span)));
    }
    if nfa.states.is_empty() {
        return Ok(None);
    }
    let declared = |subject| syntax.declared(subject).flat_map(|states| &states.items);
    let in_tuple = declared(Subject::StartInTuple).find_map(|state| ids.get(&*state.name));
    let starts = declared(Subject::Start)
        .chain(syntax.mentions().filter(|state| state.start_mark.is_some()));
    nfa.start = only_start(starts)?
        .map(|state| &ids[&*state.name])
        .or(in_tuple)
        .map_or(State(0), |&start| start);
    for state in
        declared(Subject::Final).chain(syntax.mentions().filter(|state| state.final_mark.is_some()))
    {
        nfa[ids[&*state.name]].accepts = Some(Pattern(0));
    }

    let covered = covered(syntax.labels());
    let rest = syntax
        .alphabet
        .as_ref()
        .map_or_else(|| covered.complement(), |all| all.difference(&covered));
    let other = Label::new(rest, Reads::Other.text());
    let mut seen = FxHashSet::default();
    let mut written = 0usize;
    for (from, labels, to) in syntax.moves() {
        written = written.saturating_add(labels.items.len().saturating_mul(to.items.len()));
        check_size(written, to.span)?;
        let line = syntax.transitions.binary_search_by_key(&from.span, |line| line.from.span);
        for ((reads, _), target) in
            to.items.iter().flat_map(|target| labels.items.iter().map(move |label| (label, target)))
        {
            let (from, to) = (ids[&*from.name], ids[&*target.name]);
            let span = line.map_or(target.span, |index| syntax.transitions[index].span);
            let label = match reads {
                Reads::Epsilon => None,
                Reads::Other => Some(other.clone()),
                Reads::Class(label) => Some(label.clone()),
            };
            if seen.insert((from, reads.text(), to)) {
                nfa.add_edge(from, label, to, Some(span));
            }
        }
    }

    let mut classes: Vec<_> = syntax.vocabulary.classes.values().collect();
    classes.sort_by_key(|(span, _)| *span);
    for label in
        classes.into_iter().flat_map(|(_, label)| label).filter(|label| label.text != ALPHABET)
    {
        nfa.class_names.add(&label.text, &label.set);
    }
    let read: FxHashSet<&str> = seen.iter().map(|&(_, text, _)| text).collect();
    let has_idle_label =
        syntax.labels().any(|(reads, _)| *reads != Reads::Epsilon && !read.contains(reads.text()));
    let has_other = syntax.labels().any(|(reads, _)| *reads == Reads::Other);
    let labelled = || if has_other { CharSet::any() } else { covered };
    nfa.alphabet = syntax.alphabet.clone().or_else(|| has_idle_label.then(labelled));
    super::doubts::warn(syntax, &nfa, notes);
    Ok(Some(nfa))
}

/// Every character that a label other than `other` reads.
pub fn covered<'a>(labels: impl Iterator<Item = &'a (Reads, Span)>) -> CharSet {
    let mut seen = FxHashSet::default();
    let sets = labels.filter_map(|(reads, _)| match reads {
        Reads::Class(label) => seen.insert(&label.text).then_some(&label.set),
        _ => None,
    });
    sets.collect()
}

pub fn check_size(edges: usize, span: Span) -> Result<(), Diagnostic> {
    if edges <= limits::AUTOMATON_EDGES {
        return Ok(());
    }
    Err(Diagnostic::limit(
        span,
        format!("an automaton can have at most {} edges", number(limits::AUTOMATON_EDGES)),
    ))
}

fn only_start<'a>(
    mut starts: impl Iterator<Item = &'a Mention>,
) -> Result<Option<&'a Mention>, Diagnostic> {
    let Some(first) = starts.next() else { return Ok(None) };
    starts
        .find(|state| state.name != first.name)
        .map_or(Ok(Some(first)), |second| Err(two_starts(&first.name, &second.name, second.span)))
}

pub fn two_starts(first: &str, second: &str, span: Span) -> Diagnostic {
    let hint = "an automaton has one start state; to start in several, add a new start with an `ε` edge to each";
    Diagnostic::error(
        span,
        format!("both {} and {} are marked as the start", quoted(first), quoted(second)),
    )
    .with_hint(hint)
}
