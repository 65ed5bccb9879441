//! How bytes become the input of each reader.
//!
//! A document's bytes are its texts in the order of [`TEXTS`], and then what to do in the page,
//! with [`BETWEEN`] between them.

use crate::seeds::*;
use crate::{Page, TEXTS, put};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use gallery::EXAMPLES;
use notation::{Answers, GrammarAnswers, GrammarKind, Notation};
use protocol::{Definition, Document, Effect, Target, Test, Text};
use sharing::{Snapshot, file, link};
use std::borrow::Cow;

pub const BETWEEN: u8 = b'\x1E';
const MOST_ACTIONS: usize = 4;

pub struct Reader {
    pub name: &'static str,
    /// Only reads, which is many times quicker.
    pub read: fn(&[u8]),
    /// Goes on to use in the page what was read.
    pub visit: fn(&[u8]),
    pub seeds: fn() -> Vec<Vec<u8>>,
}

pub const READERS: &[Reader] = &[
    Reader {
        name: "expression",
        read: |it| read_regular(it, Notation::Expression),
        visit: |it| regular(it, "re"),
        seeds: || seeds_of("re"),
    },
    Reader {
        name: "automaton",
        read: |it| read_regular(it, Notation::Automaton),
        visit: |it| regular(it, "fsa"),
        seeds: || seeds_of("fsa"),
    },
    Reader {
        name: "jflap",
        read: |it| {
            read_regular(it, Notation::Jflap);
            read_textbook(it)
        },
        visit: jflap,
        seeds: jflap_seeds,
    },
    Reader {
        name: "textbook",
        read: read_textbook,
        visit: |it| grammar(it, "bnf"),
        seeds: || seeds_of("bnf"),
    },
    Reader {
        name: "pest",
        read: |it| drop(languages::from_pest(&first_text(it), None)),
        visit: |it| grammar(it, "pest"),
        seeds: || seeds_of("pest"),
    },
    Reader {
        name: "bison",
        read: |it| drop(languages::from_bison(&first_text(it), None, None)),
        visit: |it| grammar(it, "bison"),
        seeds: || seeds_of("bison"),
    },
    Reader {
        name: "flex",
        read: |it| drop(flex::read(&first_text(it))),
        visit: flex,
        seeds: flex_seeds,
    },
    Reader { name: "source", read: source, visit: source, seeds: source_seeds },
    Reader {
        name: "file",
        read: |it| drop(saved_file(it)),
        visit: |it| saved_file(it).into_iter().for_each(show),
        seeds: file_seeds,
    },
    Reader {
        name: "link",
        read: |it| drop(shared_links(it)),
        visit: |it| shared_links(it).into_iter().flatten().for_each(show),
        seeds: link_seeds,
    },
    Reader {
        name: "lesson",
        read: |it| drop(lesson::read(&String::from_utf8_lossy(it))),
        visit: lesson,
        seeds: lesson_seeds,
    },
];

impl Reader {
    pub fn named(name: &str) -> &'static Reader {
        let found = READERS.iter().find(|reader| reader.name == name);
        found.unwrap_or_else(|| panic!("there is no reader `{name}`"))
    }
}

fn first_text(bytes: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(bytes.split(|&byte| byte == BETWEEN).next().unwrap_or_default())
}

fn read_regular(bytes: &[u8], notation: Notation) {
    notation::read(&first_text(bytes), Some(notation), &Answers::default());
}

fn read_textbook(bytes: &[u8]) {
    notation::read_grammar(&first_text(bytes), &GrammarAnswers::default());
}

fn visit(bytes: &[u8], mut document: Document, texts: &[Text], notation: &str) {
    let mut parts = bytes.splitn(texts.len() + 1, |&byte| byte == BETWEEN);
    for (&text, part) in texts.iter().zip(&mut parts) {
        put(&mut document, text, String::from_utf8_lossy(part).into_owned());
    }
    if !notation.is_empty() {
        document.settings.push(("notation".into(), notation.into()));
    }
    document.tests.push(Test { input: document.source.clone(), accept: true });
    let actions = parts.next().unwrap_or_default();
    Page::open(document).use_by(&actions[..actions.len().min(2 * MOST_ACTIONS)]);
}

/// A space in front leaves the notation to be recognised.
fn forced<'a>(bytes: &[u8], notation: &'a str) -> &'a str {
    if bytes.starts_with(b" ") { "" } else { notation }
}

fn regular(bytes: &[u8], notation: &str) {
    let blank = Document { definition: Definition::Regular(String::new()), ..Document::default() };
    visit(bytes, blank, &TEXTS, forced(bytes, notation))
}

fn grammar(bytes: &[u8], notation: &str) {
    visit(bytes, Document::default(), &TEXTS, forced(bytes, notation))
}

fn jflap(bytes: &[u8]) {
    match notation::is_jflap_grammar(&first_text(bytes)) {
        true => grammar(bytes, "bnf"),
        false => regular(bytes, "jff"),
    }
}

fn flex(bytes: &[u8]) {
    visit(bytes, Document::default(), &[Text::Lexer, Text::Source], "bison")
}

/// The first byte picks the example whose language reads the rest.
fn source(bytes: &[u8]) {
    let Some((&first, rest)) = bytes.split_first() else { return };
    visit(rest, EXAMPLES[usize::from(first) % EXAMPLES.len()].document(), &[Text::Source], "")
}

fn saved_file(bytes: &[u8]) -> Option<Snapshot> {
    file::read(&String::from_utf8_lossy(bytes)).ok()
}

/// Next to no change to a link keeps its checksum right, so the bytes are also packed into one.
fn shared_links(bytes: &[u8]) -> [Option<Snapshot>; 2] {
    let packed = URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec_zlib(bytes, 0));
    [String::from_utf8_lossy(bytes), format!("1.{packed}z").into()].map(|it| link::read(&it).ok())
}

/// What opens can be shown, and is the same once it has been saved again.
fn show(snapshot: Snapshot) {
    assert_eq!(file::read(&file::write(&snapshot)).as_ref(), Ok(&snapshot));
    assert_eq!(link::read(&link_of(&snapshot)).as_ref(), Ok(&snapshot));
    let (which, step) = snapshot.view.step.map_or((0, 0), |(name, step)| (name.len(), step));
    let mut page = Page::open(snapshot.document);
    let topic = page.topics()[which % page.topics().len()];
    page.act(vec![Effect::Show(topic), Effect::Step(topic, step)]);
}

fn lesson(bytes: &[u8]) {
    let Ok(mut lesson) = lesson::read(&String::from_utf8_lossy(bytes)) else { return };
    lesson.credit();
    let setup = lesson.steps.swap_remove(bytes.len() % lesson.steps.len()).setup;
    let selection = Target::Source(setup.selection.unwrap_or_default());
    let mut page = Page::open(setup.document);
    let topic = page.topics()[bytes.len() % page.topics().len()];
    let step = setup.step.map(|step| Effect::Step(topic, step));
    page.act(vec![Effect::Show(topic), step.unwrap_or(Effect::Select(selection))]);
}

pub fn link_of(snapshot: &Snapshot) -> String {
    link::write(snapshot).expect("it is short")[link::KEY.len() + 1..].to_owned()
}

/// As the setting `notation` names it.
pub fn notation_of(document: &Document) -> &'static str {
    let text = gallery::grammar_text(&document.definition);
    match notation::recognise(text) {
        Notation::Automaton if document.is_regular() => "fsa",
        _ if document.is_regular() => "re",
        _ if gallery::is_bison_file(text) => "bison",
        _ if notation::recognise_grammar(text) == Some(GrammarKind::Pest) => "pest",
        _ => "bnf",
    }
}
