//! The examples, as editors save them and as slides and word processors change them.

use crate::examples_with;
use fuzz::{Page, TEXTS, notation_of, put, text_of};
use protocol::{Definition, Document, Effect, Target, Text, Topic, TreeView};
use sharing::{Snapshot, View, file};

type Change = (&'static str, fn(&str) -> String);

const SAVED: [Change; 2] =
    [("a BOM", |it| format!("\u{FEFF}{it}")), ("CRLF", |it| it.replace('\n', "\r\n"))];

const PASTED: [Change; 6] = [
    ("tabs", |it| outside_literals(it, "\t")),
    ("no-break spaces", |it| outside_literals(it, "\u{A0}")),
    ("blank lines", |it| format!("\n\n{}\n\n", it.replace('\n', "\n \n"))),
    ("trailing spaces", |it| it.replace('\n', " \t\n") + "  "),
    ("curly quotes", curled),
    ("Windows and Word", |it| format!("\u{FEFF}{}\r\n", curled(it).replace('\n', "\r\n"))),
];

/// In quotes, a class or a pattern, a space is a character of the language.
fn outside_literals(text: &str, space: &str) -> String {
    let line = |line: &str| {
        let literal =
            ["' '", "\" \"", "[ ", " ]", "= /", "%skip"].iter().filter_map(|it| line.find(it));
        let (head, tail) = line.split_at(literal.min().unwrap_or(line.len()));
        head.replace(' ', space) + tail
    };
    text.split_inclusive('\n').map(line).collect()
}

/// As a word processor does it: a quote opens after a space or a bracket. Patterns are left alone.
fn curled(text: &str) -> String {
    let line = |line: &str| {
        let before = [' '].into_iter().chain(line.chars());
        let curl = |(before, c): (char, char)| match (c, " ([{".contains(before)) {
            _ if line.contains("= /") => c,
            ('"', true) => '“',
            ('"', false) => '”',
            ('\'', true) => '‘',
            ('\'', false) => '’',
            _ => c,
        };
        String::from_iter(before.zip(line.chars()).map(curl))
    };
    text.split_inclusive('\n').map(line).collect()
}

fn changed(document: &Document, text: Text, content: String) -> Page {
    let mut document = document.clone();
    put(&mut document, text, content);
    Page::open(document)
}

/// What a person is told, less the offsets, a line for each thing.
fn results(mut page: Page) -> Vec<String> {
    let mut lines = Vec::new();
    // The caret goes to the end, as no other offset is the same place in every form of a text.
    page.act(vec![Effect::Select(Target::Source(base::Span::at(u32::MAX)))]);
    for topic in [Topic::Minimal, Topic::Compare, Topic::Analysis] {
        if page.topics().contains(&topic) {
            page.act(vec![Effect::Show(topic)]);
            let boards = page.boards.boards.iter();
            lines.extend(boards.map(|it| without_spans(&format!("{:?}", (&it.rows, &it.status)))));
        }
    }
    let messages = TEXTS.iter().flat_map(|&text| page.messages(text)).flat_map(|it| &it.first);
    lines.extend(messages.map(|it| it.diagnostic.message.clone()));
    let views = &page.views;
    lines.extend(views.source.iter().map(|it| format!("{:?} {}", it.verdict, it.token_count)));
    let chips = views.tokens.iter().flat_map(|it| &it.chips);
    lines.extend(chips.map(|it| format!("{} {} {:?}", it.kind, it.text, it.position)));
    let nodes =
        [&views.parse_tree, &views.ast].into_iter().flatten().flat_map(|it: &TreeView| &it.nodes);
    lines.extend(nodes.map(|it| format!("{} {:?} {:?}", it.title, it.note, it.parent)));
    lines
}

fn without_spans(text: &str) -> String {
    text.replace("NodeKey {", "Span {")
        .split("Span {")
        .map(|part| part.split_once('}').map_or(part, |it| it.1))
        .collect()
}

fn check_same(text: Text, changes: &[Change], applies: impl Fn(&Document) -> bool) {
    let mut faults = Vec::new();
    for (name, document) in examples_with(text).into_iter().filter(|it| applies(&it.1)) {
        let clean = results(Page::open(document.clone()));
        for (how, change) in changes {
            let found = results(changed(&document, text, change(text_of(&document, text))));
            if found != clean {
                let first = clean.iter().zip(&found).find(|(clean, found)| clean != found);
                let first = first.map(|(clean, found)| {
                    let same = clean.chars().zip(found.chars()).take_while(|(a, b)| a == b).count();
                    [clean, found].map(|it| {
                        String::from_iter(it.chars().skip(same.saturating_sub(40)).take(120))
                    })
                });
                faults.push(format!("{name}, {text:?}, with {how}: {first:?}"));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn is_textbook(document: &Document) -> bool {
    ["re", "fsa", "bnf"].contains(&notation_of(document))
}

#[test]
fn a_bom_and_crlf_change_nothing() {
    TEXTS.into_iter().for_each(|text| check_same(text, &SAVED, |_| true));
}

#[test]
fn textbook_notations_may_be_pasted_from_anywhere() {
    check_same(Text::Grammar, &PASTED, is_textbook);
    check_same(Text::Other, &PASTED, is_textbook);
}

/// The text with one character changed to its look-alike, and the code that names that: for each
/// kind of character, in up to `most` places that are spread over the text.
fn with_look_alikes(text: &str, most: usize) -> Vec<(String, String)> {
    let pairs = [
        (" ", "\u{A0}"),
        ("\"", "“"),
        ("'", "’"),
        ("-", "−"),
        ("*", "∗"),
        ("|", "∣"),
        ("\n", "\u{200B}\n"),
    ];
    let mut all = Vec::new();
    for (plain, alike) in pairs {
        let places = Vec::from_iter(text.match_indices(plain).map(|(at, _)| at));
        let code = format!("U+{:04X}", u32::from(alike.chars().next().unwrap()));
        for &at in places.iter().step_by(places.len() / most + 1) {
            all.push((format!("{}{alike}{}", &text[..at], &text[at + 1..]), code.clone()));
        }
    }
    all
}

fn line_of<'a>(changed: &'a str, clean: &str) -> &'a str {
    changed.lines().zip(clean.lines()).find(|(a, b)| a != b).map_or("", |it| it.0)
}

/// In a comment or a literal it is no mistake, so only those that bring an error count.
#[test]
fn elsewhere_the_error_for_a_look_alike_names_it() {
    let (mut named, mut faults) = (0, Vec::new());
    for text in [Text::Grammar, Text::Lexer, Text::Source] {
        for (name, document) in examples_with(text) {
            let errors = |page: &Page| page.messages(text).map_or(0, |it| it.errors);
            let (clean, mut page) = (text_of(&document, text), Page::open(document.clone()));
            if errors(&page) > 0 || text != Text::Source && is_textbook(&document) {
                continue;
            }
            for (content, code) in with_look_alikes(clean, 12) {
                // To a language of one's own, a string that a curly quote ends is just not closed.
                let ends_string = |at| content[..at].matches('"').count() % 2 == 1;
                if text == Text::Source && content.find('“').is_some_and(ends_string) {
                    continue;
                }
                page.edit(|document| put(document, text, content.clone()));
                let messages = page.messages(text).into_iter().flat_map(|it| &it.first);
                let told = Vec::from_iter(
                    messages.map(|it| (&it.diagnostic.message, &it.diagnostic.hint)),
                );
                if format!("{told:?}").contains(&code) {
                    named += 1;
                } else if errors(&page) > 0 {
                    faults.push(format!(
                        "{name}, {text:?}, {:?}: {:?}",
                        line_of(&content, clean),
                        told[0]
                    ));
                }
            }
        }
    }
    assert!(faults.is_empty() && named > 500, "{named} named, but not\n{}", faults.join("\n"));
}

#[test]
fn a_saved_document_may_be_saved_again_by_an_editor() {
    for (name, document) in examples_with(Text::Grammar) {
        let snapshot = Snapshot { document, view: View::default() };
        let clean = file::write(&snapshot);
        for (how, change) in SAVED {
            assert_eq!(file::read(&change(&clean)).as_ref(), Ok(&snapshot), "{name} with {how}");
        }
        for (content, code) in with_look_alikes(&clean, 12) {
            let Err(fault) = file::read(&content) else { continue };
            assert!(fault.contains(&code), "{name}, {:?}: {fault}", line_of(&content, &clean));
        }
    }
}

#[test]
fn a_lesson_may_be_saved_on_windows() {
    for (name, text) in lesson::BUILT_IN {
        for (how, change) in SAVED {
            assert_eq!(
                lesson::read(&change(text)).unwrap(),
                lesson::read(text).unwrap(),
                "{name} with {how}"
            );
        }
    }
}

#[test]
fn a_comment_from_a_pdf_is_one_error_with_a_fix() {
    let source = "main { return 1 /∗ é ∗/ + 2; }".to_owned();
    let definition = Definition::BuiltIn("simplec".into());
    let page = Page::open(Document { definition, source, ..Document::default() });
    let [message] = &page.messages(Text::Source).unwrap().first[..] else {
        panic!("{:?}", page.views.source)
    };
    assert_eq!(message.diagnostic.fix.as_ref().unwrap().text, "/* é */");
}

#[test]
fn a_lexer_with_old_mac_line_ends_is_told_so() {
    let reading = flex::read("%%\ra ;\r");
    assert_eq!(reading.diagnostics[0].message, "this file's lines end in CR alone");
}
