//! The examples, as the bytes that each reader takes.

use crate::readers::{BETWEEN, link_of, notation_of};
use gallery::{EXAMPLES, Example};
use notation::{Answers, Outcome};
use protocol::{Document, Test};
use sharing::{Snapshot, View, file};

fn documents() -> impl Iterator<Item = Document> {
    EXAMPLES.iter().map(Example::document)
}

/// With a view to show and two clicks, which differ from seed to seed.
fn seed(texts: &[&str], number: usize) -> Vec<u8> {
    let texts = texts.iter().flat_map(|text| text.bytes().chain([BETWEEN]));
    texts.chain([0, number as u8, 4, number as u8 / 2, 4, 5]).collect()
}

pub fn seeds_of(notation: &str) -> Vec<Vec<u8>> {
    let documents = documents().enumerate().filter(|(_, it)| notation_of(it) == notation);
    let bytes = |(number, Document { definition, source, lexer, other, .. })| {
        seed(&[gallery::grammar_text(&definition), &source, &lexer, &other], number)
    };
    documents.map(bytes).collect()
}

pub fn jflap_seeds() -> Vec<Vec<u8>> {
    let file = |(number, document): (usize, Document)| {
        let text = gallery::grammar_text(&document.definition);
        match notation::read(text, None, &Answers::default()).outcome {
            Outcome::Read(notation::Definition::Automaton(read)) => {
                let file = notation::write_jflap(&read.nfa, &read.positions);
                Some(seed(&[&file.xml, &document.source, "", ""], number))
            }
            _ => None,
        }
    };
    let others = [
        "<type>re</type><expression>(a+b)*!</expression>",
        "<type>grammar</type><production><left>S</left><right>aSb</right></production>",
    ];
    let others = others.map(|it| seed(&[&format!("<structure>{it}</structure>"), "ab", "", ""], 0));
    documents().filter(Document::is_regular).enumerate().filter_map(file).chain(others).collect()
}

pub fn flex_seeds() -> Vec<Vec<u8>> {
    let documents = documents().filter(|document| !document.lexer.is_empty());
    documents.enumerate().map(|(number, it)| seed(&[&it.lexer, &it.source], number)).collect()
}

pub fn source_seeds() -> Vec<Vec<u8>> {
    let bytes = |(number, it): (usize, Document)| [vec![number as u8], seed(&[&it.source], number)];
    documents().enumerate().map(|example| bytes(example).concat()).collect()
}

fn snapshots() -> impl Iterator<Item = Snapshot> {
    documents().enumerate().map(|(number, mut document)| {
        document.tests.push(Test { input: "a".into(), accept: true });
        document.values.push(("x".into(), "1".into()));
        document.places.push(("dfa".into(), "A".into(), 10, 20));
        let step = Some(("v".repeat(number % 12), 3));
        Snapshot { document, view: View { step, selection: Some((0, 0)), ..View::default() } }
    })
}

pub fn file_seeds() -> Vec<Vec<u8>> {
    snapshots().map(|snapshot| file::write(&snapshot).into_bytes()).collect()
}

pub fn link_seeds() -> Vec<Vec<u8>> {
    snapshots().map(|snapshot| link_of(&snapshot).into_bytes()).chain(file_seeds()).collect()
}

/// Each step alone.
pub fn lesson_seeds() -> Vec<Vec<u8>> {
    let steps = lesson::BUILT_IN.iter().flat_map(|(_, text)| text.split("\n## ").skip(1));
    steps
        .map(|step| format!("# Title\n\n```options\nlang: expr\n```\n\n## {step}").into_bytes())
        .collect()
}
