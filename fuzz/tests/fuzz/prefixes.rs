//! Each text of each example is typed, a character at a time, while its views take turns on screen.

use crate::examples_with;
use fuzz::{Page, put, text_of};
use protocol::{Block, Effect, Text, Topic, Verdict};

fn type_each(text: Text) {
    for (name, document) in examples_with(text) {
        let whole = text_of(&document, text).to_owned();
        let mut page = Page::open(document);
        let ends = whole.char_indices().map(|(at, _)| at).chain([whole.len()]);
        for (count, end) in ends.enumerate() {
            let topics = page.topics();
            let compare =
                topics.iter().find(|it| matches!(it, Topic::Compare | Topic::GrammarComparison));
            let topic =
                compare.filter(|_| text == Text::Other).unwrap_or(&topics[count % topics.len()]);
            page.apply(Effect::Show(*topic));
            page.edit(|document| put(document, text, whole[..end].to_owned()));
            let typed = &whole[..end];
            assert!(typed.trim().is_empty() || is_answered(&page), "{name}: {typed}");
        }
    }
}

/// Whatever has no result says why.
fn is_answered(page: &Page) -> bool {
    let has_message = |text| page.messages(text).is_some_and(|it| !it.first.is_empty());
    let asks = |board: &protocol::Board| {
        let is_words = |block: &Block| matches!(block, Block::Paragraph(..) | Block::Nothing(_));
        matches!(board.topic, Topic::Grammar | Topic::Definition)
            && board.rows.iter().flatten().any(is_words)
    };
    if page.views.grammar.as_ref().unwrap().is_broken {
        return has_message(Text::Grammar)
            || has_message(Text::Lexer)
            || page.boards.boards.iter().any(asks);
    }
    // An exercise keeps the results back.
    if page.boards.boards.iter().any(|it| it.topic == Topic::Exercise && !it.tools.is_empty()) {
        return true;
    }
    match page.views.source.as_ref().unwrap().verdict {
        _ if !page.boards.stages.tabs.is_empty() => {
            page.boards.boards.iter().any(|it| !it.rows.is_empty())
        }
        Verdict::Rejected | Verdict::Refused => has_message(Text::Source),
        Verdict::NoGrammar => false,
        _ => page.views.tokens.is_some() && page.views.parse_tree.is_some(),
    }
}

#[test]
fn of_each_definition() {
    type_each(Text::Grammar);
}

#[test]
fn of_each_source() {
    type_each(Text::Source);
}

#[test]
fn of_each_lexer() {
    type_each(Text::Lexer);
}

#[test]
fn of_each_second_definition() {
    type_each(Text::Other);
}
