//! Finite automata, typed as a table or as lines of transitions.

pub mod build;
pub mod cells;
pub mod declarations;
pub mod doubts;
mod grid;
pub mod labels;
pub mod lines;
mod plain;
pub mod states;
pub mod syntax;
mod table;
pub mod transitions;
pub mod write;

use crate::expression::{self, head::ALPHABET};
use crate::glyphs::{self, Glyph, Glyphs};
use crate::notes::{self, Notes, Stop};
use crate::{Answers, Plus};
use automata::{Label, Nfa};
use base::Diagnostic;
use base::syntax::Category;
use base::words::quoted;
use declarations::About;
use lines::Lines;
use rustc_hash::FxHashSet;
use syntax::{Declaration, Reads, Syntax, Transition, Vocabulary};
use transitions::{Parts, Shape};

/// There is no automaton if the text names no state.
pub fn read(
    text: &str,
    glyphs: &[Glyph],
    notes: &mut Notes,
) -> Result<(Syntax, Option<Nfa>), Stop> {
    let lines = lines::sort(glyphs);
    lines.comments.iter().for_each(|&span| notes.colour(span, Category::Comment));
    lines.declared.iter().for_each(|declared| notes.colour(declared.key.span(), Category::Keyword));
    let (rows, separator) = cells::split(&lines.plain);
    let mut syntax = Syntax::default();
    let heads = rows.iter().map(|row| row.with_marks_joined(1).get(0));
    let sources: Vec<&[Glyph]> =
        heads.chain(lines.transitions.iter().map(|parts| parts.from)).collect();
    check_definitions(&lines, &sources)?;
    learn_definitions(text, &lines, &mut syntax, notes)?;
    // The header of a table may start with a set of labels.
    learn_set_names(
        &sources[usize::from(rows.len() > 1 && rows[0].len() != 3)..],
        &mut syntax.vocabulary,
    );
    declare(&lines, &mut syntax, notes)?;
    syntax.transitions = notes::all(
        lines.transitions.iter().map(|parts| transition(parts, &syntax.vocabulary, notes)),
    )?;
    plain::read(text, &rows, separator, &mut syntax, notes)?;
    syntax.transitions.sort_by_key(|line| line.span);
    syntax.asides.extend(&lines.comments);
    syntax.asides.sort();

    for state in syntax.mentions() {
        notes.colour(state.span, Category::Name);
        notes.colours.extend(
            [state.start_mark, state.final_mark]
                .into_iter()
                .flatten()
                .map(|mark| (mark, Category::Operator)),
        );
    }
    for (reads, span) in syntax.labels() {
        notes.colour(
            *span,
            if matches!(reads, Reads::Class(_)) { Category::String } else { Category::Keyword },
        );
    }
    let nfa = build::build(&syntax, notes)?;
    Ok((syntax, nfa))
}

/// `q0 -> q1` has the shape of a definition.
fn check_definitions(lines: &Lines, sources: &[&[Glyph]]) -> Result<(), Diagnostic> {
    let declared = lines
        .declared
        .iter()
        .filter(|declared| declared.about != About::Alphabet)
        .map(|declared| declared.body);
    let lists = sources
        .iter()
        .copied()
        .chain(lines.transitions.iter().map(|parts| parts.to))
        .chain(declared);
    let words =
        lists.flat_map(|list| list.split(|glyph| !glyphs::is_word(glyph.c) && glyph.c != '\''));
    let states: FxHashSet<String> =
        words.filter(|_| !lines.definitions.is_empty()).map(Glyphs::text).collect();
    let is_class = |body: &[Glyph]| {
        body.iter().any(|glyph| "[|…\\".contains(glyph.c))
            && !body.iter().any(|glyph| glyph.c == '=')
    };
    let mut heads = lines.definitions.iter().filter_map(|line| line.head.as_ref());
    heads.find(|head| states.contains(&head.name) && !is_class(head.body)).map_or(Ok(()), |head| {
        let message =
            format!("this line about the state {} is not a transition", quoted(&head.name));
        Err(Diagnostic::error(head.span.join(head.sign.span()), message).with_hint(
            "a transition has a label, as in `q0 -a-> q1`, `q0 -ε-> q1` or `q0 -'-'-> q1`",
        ))
    })
}

fn learn_definitions(
    text: &str,
    lines: &Lines,
    syntax: &mut Syntax,
    notes: &mut Notes,
) -> Result<(), Stop> {
    // A label is one character, which only a union can be.
    let answers = Answers { plus: Some(Plus::Union), ..Answers::default() };
    let defined = expression::definitions(text, &lines.definitions, &answers, notes)?;
    for (definition, set) in defined.regex.definitions().iter().zip(defined.regex.defined_classes())
    {
        let label = set.map(|set| Label::new(set, &definition.name));
        syntax.vocabulary.classes.insert(definition.name.clone(), (definition.span, label));
    }
    syntax.vocabulary.outermost =
        defined.tokens().filter_map(|entry| Some((entry.name.clone()?, entry.span))).collect();
    syntax.asides.extend(lines.definitions.iter().map(|line| line.glyphs.trim().span()));
    Ok(())
}

fn learn_set_names(sources: &[&[Glyph]], vocabulary: &mut Vocabulary) {
    for name in sources.iter().map(|source| states::after_marks(source).trim_end(|c| c == '*')) {
        if let Some(members) = states::members(name) {
            vocabulary.set_names.entry(members).or_insert_with(|| states::unspaced(name));
        }
    }
}

fn declare(lines: &Lines, syntax: &mut Syntax, notes: &mut Notes) -> Result<(), Diagnostic> {
    for declared in &lines.declared {
        let About::States(subject) = declared.about else {
            if !states::is_none(declared.body) {
                declare_alphabet(declared.body, syntax, notes)?;
            }
            continue;
        };
        let states = states::list(declared.body, declared.offset, &syntax.vocabulary)?;
        syntax.declarations.push(Declaration { subject, states });
    }
    Ok(())
}

fn declare_alphabet(
    body: &[Glyph],
    syntax: &mut Syntax,
    notes: &mut Notes,
) -> Result<(), Diagnostic> {
    if syntax.alphabet.is_some() {
        return Err(Diagnostic::error(body.span(), "the alphabet is declared twice")
            .with_hint("keep one of the two"));
    }
    // A list with no commas has spaces between its members.
    let is_spaced = body.at(0) != '{' && body.iter().all(|glyph| !",|-…".contains(glyph.c));
    let lists = if is_spaced { cells::items(body).collect() } else { vec![body] };
    let lists = lists
        .iter()
        .map(|list| labels::read(list, &syntax.vocabulary, notes))
        .collect::<Result<Vec<_>, _>>()?;
    let alphabet = build::covered(lists.iter().flat_map(|labels| &labels.items));
    syntax
        .vocabulary
        .classes
        .insert(ALPHABET.into(), (body.span(), Some(Label::new(alphabet.clone(), ALPHABET))));
    syntax.alphabet = Some(alphabet);
    Ok(())
}

fn transition(
    parts: &Parts,
    vocabulary: &Vocabulary,
    notes: &mut Notes,
) -> Result<Transition, Diagnostic> {
    let from = states::mention(parts.from, vocabulary)?;
    let to = states::list(parts.to, 0, vocabulary)?;
    let is_tuple = |name: &str| name.starts_with('(') && name.contains(',');
    let is_quoted = parts.to.iter().any(|glyph| glyph.c == '"');
    let gains_parts = !is_tuple(&from.name) && to.items.iter().any(|state| is_tuple(&state.name));
    if parts.shape != Shape::Arrow && gains_parts && !is_quoted {
        return Err(Diagnostic::error(
            to.span,
            "this looks like a move of a pushdown automaton or a Turing machine",
        )
        .with_hint("a finite automaton only changes its state, as in `δ(q0, a) = q1`"));
    }
    Ok(Transition {
        span: parts.whole.span(),
        from,
        labels: labels::read(parts.labels, vocabulary, notes)?,
        to,
    })
}
