//! The limits that only the page reaches, from both sides.

use base::limits::*;
use fuzz::Page;
use protocol::{Definition, Document, Effect, Topic};

/// Only the second size has `words` on its board.
fn check(topic: Topic, sizes: [usize; 2], words: &str, document: impl Fn(usize) -> Document) {
    let shown = sizes.map(|size| {
        let mut page = Page::open(document(size));
        page.act(vec![Effect::Show(topic)]);
        format!("{:?}", page.boards.boards.iter().find(|board| board.topic == topic).unwrap())
    });
    let found = shown.each_ref().map(|it| it.contains(words));
    assert_eq!(found, [false, true], "{words}: {:.1500}", shown[1]);
}

fn document(grammar: String, settings: &[(&str, &str)]) -> Document {
    let settings = settings.iter().map(|&(name, value)| (name.into(), value.into())).collect();
    Document { definition: Definition::Grammar(grammar), settings, ..Document::default() }
}

fn each(count: usize, part: impl Fn(usize) -> String) -> String {
    (0..count).map(part).collect()
}

#[test]
fn of_a_derivation_by_hand() {
    let by_hand = ("derivation", "by-hand");
    check(Topic::Derivation, [HAND_STEPS - 1, HAND_STEPS], "the limit is 1,000 steps", |steps| {
        document("S -> S a | a".into(), &[by_hand, ("hand-steps", &"0:0 ".repeat(steps))])
    });
    check(
        Topic::Derivation,
        [HAND_ALTERNATIVES, HAND_ALTERNATIVES + 1],
        "past the limit",
        |count| document(format!("S -> a{}", each(count - 1, |n| format!(" | t{n}"))), &[by_hand]),
    );
}

#[test]
fn of_the_list_of_sentences() {
    check(Topic::Sentences, [8, 24], "within the limit", |levels| {
        let rules = each(levels, |n| format!("A{n} -> A{0} A{0}\n", n + 1));
        document(format!("{rules}A{levels} -> a"), &[])
    });
}

/// Each of `count` states has an item for each of `count` rules.
#[test]
fn of_the_list_of_items() {
    check(Topic::Analysis, [690, 720], "Just the kernels", |count| {
        let rules = each(count, |n| format!(" | t{n} S"));
        document(
            format!("S -> a{rules}"),
            &[("part", "items"), ("method", "lr0"), ("item-list", "yes")],
        )
    });
}
