//! A transformation, as a before and after.

use super::Lit;
use super::page::{Page, Part, go, link, paragraph, section};
use crate::board::code::first_lines;
use crate::board::settings::TRANSFORM;
use crate::board::{Outcome, in_words, set};
use analysis::{Transformation, Transformed};
use base::words::quoted;
use base::{Fix, Span};
use protocol::{Block, Board, Control, Definition, Effect, Errand, Listing, Look, Text};
use std::collections::BTreeSet;
use std::rc::Rc;

pub struct Preview {
    transformation: Transformation,
    before: String,
    /// What changes, or why nothing does.
    sentence: String,
    after: Option<String>,
}

/// Its name in documents and links.
fn key(transformation: Transformation) -> &'static str {
    match transformation {
        Transformation::RemoveLeftRecursion => "left-recursion",
        Transformation::LeftFactor => "left-factor",
        Transformation::RemoveEmptyRules => "epsilon",
        Transformation::RemoveUnitRules => "unit",
        Transformation::RemoveUseless => "useless",
        Transformation::EbnfToBnf => "bnf",
    }
}

pub fn preview_of(transformation: Transformation) -> Control {
    let effects = [go(Part::Transform, None), vec![set(TRANSFORM, key(transformation))]];
    link(format!("{}…", transformation.title()), effects.concat())
}

fn preview(page: Page) -> Rc<Preview> {
    let named = |&it: &Transformation| key(it) == page.desk.document.setting(TRANSFORM);
    let transformation =
        Transformation::ALL.into_iter().find(named).unwrap_or(Transformation::ALL[0]);
    page.study.preview.get(transformation, || {
        let Transformed { grammar, mut sentence } =
            transformation.apply(page.grammar).unwrap_or_else(|why| Transformed {
                grammar: None,
                sentence: in_words(&why.diagnostic("the new grammar")),
            });
        let start = |grammar: &cfg::Grammar| grammar[grammar.start()].name.clone();
        let new_start = grammar.as_ref().map(start).filter(|it| *it != start(page.grammar));
        if let Some(name) = new_start.filter(|_| page.desk.document.start.is_some()) {
            sentence += &format!(" Afterwards, choose {} as the start rule.", quoted(&name));
        }
        let definition = page.language.definition();
        let after = grammar.map(|grammar| definition.with_grammar(grammar).write());
        Preview { transformation, before: definition.write(), sentence, after }
    })
}

pub fn fill(page: Page, board: &mut Board) -> Lit {
    let Preview { transformation, before, sentence, after } = &*preview(page);
    let tab = |it: Transformation| (it.title().to_owned(), vec![set(TRANSFORM, key(it))]);
    let tabs = Control::Tabs {
        label: "Transformation".to_owned(),
        current: *transformation as u32,
        tabs: Transformation::ALL.map(tab).into(),
    };
    board.rows.push(vec![Block::Controls(vec![tabs])]);
    let Some(after) = after else {
        board.rows.push(vec![Block::Nothing(sentence.clone())]);
        return Lit::default();
    };
    let apply =
        page.is_current.then(|| link("Apply to the grammar", vec![Effect::Ask(Errand::Transform)]));
    board.rows.push(vec![paragraph(sentence)]);
    board.rows.extend(apply.map(|apply| vec![Block::Controls(vec![apply])]));
    board.rows.push(vec![listing("Before", before, after), listing("After", after, before)]);
    board.sentence = "Lit lines differ. Applying it replaces the grammar's whole text, comments too, and Undo in Grammar brings that back.".to_owned();
    Lit::default()
}

fn listing(name: &str, text: &str, other: &str) -> Block {
    // The writer aligns its arrows, so spaces may differ where rules do not.
    let words = |line: &str| Vec::from_iter(line.split_whitespace()).join(" ");
    let (text, others) = (first_lines(text, ""), BTreeSet::from_iter(other.lines().map(words)));
    let changed = (0..).zip(text.lines()).filter(|(_, line)| !others.contains(&words(line)));
    let looks = changed.map(|(index, _)| (index, Look::Lit)).collect();
    section(name, vec![Block::Listing(Listing { name: name.to_owned(), text, looks })])
}

pub fn apply(page: Page) -> Outcome {
    let (Definition::Grammar(old), true) = (&page.desk.document.definition, page.is_current) else {
        return Err("The grammar has to be free of errors first.".to_owned());
    };
    let preview = preview(page);
    let text = preview.after.clone().ok_or(&preview.sentence)?;
    let fix = Fix { label: String::new(), span: Span::new(0, old.len() as u32), text };
    Ok(vec![Effect::Edit(Text::Grammar, fix)])
}
