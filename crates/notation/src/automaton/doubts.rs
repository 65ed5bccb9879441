//! Warns about what is likely to be a slip in an automaton that can still be read.

use super::syntax::{Mention, Reads, Subject, Syntax};
use crate::expression::alphabet::warn_if_outside;
use crate::notes::Notes;
use automata::{CharSet, Nfa};
use base::words::quoted;
use base::{Diagnostic, Span, limits};
use rustc_hash::{FxHashMap, FxHashSet};

pub fn warn(syntax: &Syntax, nfa: &Nfa, notes: &mut Notes) {
    unknown_states(syntax, notes);
    idle_definitions(syntax, notes);
    narrow_other(syntax, notes);
    for (reads, span) in syntax.labels() {
        if let (Some(alphabet), Reads::Class(label)) = (&syntax.alphabet, reads) {
            warn_if_outside(alphabet, &label.set, *span, notes);
        }
    }
    no_final_state(nfa, notes);
}

pub fn no_final_state(nfa: &Nfa, notes: &mut Notes) {
    if nfa.states.iter().all(|state| state.accepts.is_none()) {
        let span = nfa[nfa.start].span.unwrap_or_default();
        let warning = Diagnostic::warning(span, "no state is final, so no string is accepted");
        notes.warn(warning.with_hint(
            "mark the final states; in a typed automaton, with `*` or a line such as `final: q2`",
        ));
    }
}

/// One spelling for names that the eye does not tell apart.
fn blurred(name: &str) -> String {
    name.to_lowercase().replace(['_', '{', '}'], "").replace('o', "0").replace('l', "1")
}

fn unknown_states(syntax: &Syntax, notes: &mut Notes) {
    let listed = syntax.declared(Subject::States).flat_map(|states| &states.items);
    let edge = syntax.table.iter().flat_map(|table| &table.states);
    let sources = syntax.transitions.iter().map(|line| &line.from);
    let known: Vec<&Mention> = listed.chain(edge).chain(sources).chain(&syntax.marked).collect();
    let by_look: FxHashMap<String, &str> =
        known.iter().rev().map(|state| (blurred(&state.name), &*state.name)).collect();
    let mut names: FxHashSet<&str> = known.iter().map(|state| &*state.name).collect();
    let mut doubt = |state: &Mention, fault: Option<&str>| {
        let meant = by_look.get(&blurred(&state.name)).filter(|meant| **meant != state.name);
        let Some(fault) = fault
            .or(meant.filter(|_| state.name.len() > 1).map(|_| "is read as a state of its own"))
        else {
            return;
        };
        let warning = Diagnostic::warning(state.span, format!("{} {fault}", quoted(&state.name)));
        notes.warn(match meant {
            Some(meant) => warning.with_hint(format!("did you mean {}?", quoted(meant))).with_fix(
                format!("Write {}", quoted(meant)),
                state.span,
                super::states::spelt(meant),
            ),
            None => warning.with_hint("check its spelling"),
        });
    };
    for (table, state) in syntax.table.iter().flat_map(|table| {
        table.cells().flat_map(|(.., cell)| &cell.items).map(move |state| (table, state))
    }) {
        if names.insert(&state.name) {
            doubt(
                state,
                Some(if table.has_states_across {
                    "has no column in the table"
                } else {
                    "has no row in the table"
                }),
            );
        }
    }
    for line in &syntax.transitions {
        doubt(&line.from, None);
        line.to
            .items
            .iter()
            .filter(|state| names.insert(&state.name))
            .for_each(|state| doubt(state, None));
    }
    let marked =
        [Subject::Start, Subject::Final].into_iter().flat_map(|subject| syntax.declared(subject));
    for state in marked.flat_map(|states| &states.items).filter(|_| !known.is_empty()) {
        if names.insert(&state.name) {
            doubt(state, Some("is in no transition"));
        }
    }
}

fn idle_definitions(syntax: &Syntax, notes: &mut Notes) {
    let labels: FxHashSet<&str> = syntax.labels().map(|(reads, _)| reads.text()).collect();
    for (name, span) in
        syntax.vocabulary.outermost.iter().filter(|(name, _)| !labels.contains(&**name))
    {
        let message = format!("this line defines {}, but no edge has that label", quoted(name));
        let hint = "if it is meant as a transition, give it a label, as in `q0 -a-> q1`";
        notes.warn(Diagnostic::warning(*span, message).with_hint(hint));
    }
}

/// In the Dragon book's diagrams, `other` is what no other edge from the same state reads.
fn narrow_other(syntax: &Syntax, notes: &mut Notes) {
    let others = syntax.transitions.iter().flat_map(|line| {
        let others = line.labels.items.iter().filter(|(reads, _)| *reads == Reads::Other);
        others.map(|&(_, span)| (&line.from.name, span))
    });
    let others: Vec<(&String, Span)> = others.take(limits::WARNINGS).collect();
    if others.is_empty() {
        return;
    }
    let everywhere = super::build::covered(syntax.labels());
    for (name, span) in others {
        let own = syntax
            .moves()
            .filter(|(from, ..)| from.name == *name)
            .flat_map(|(_, labels, _)| &labels.items);
        let missing: CharSet = everywhere.difference(&super::build::covered(own));
        if let Some(example) = missing.example() {
            let (example, name) = (quoted(&example.to_string()), quoted(name));
            let message = format!(
                "`other` leaves out {example}, which is a label elsewhere, so {name} has no edge for it"
            );
            let added = crate::spelling::label_text(&missing);
            let warning = Diagnostic::warning(span, message);
            notes.warn(warning.with_fix(
                format!("Add {} here", quoted(&added)),
                Span::at(span.end),
                format!(",{added}"),
            ));
        }
    }
}
