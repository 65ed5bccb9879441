//! A grammar as a `.y` and an `.l` file: its own two texts, or those written for a textbook grammar.

use super::Grammar;
use crate::board::{Desk, Outcome, button, in_words};
use languages::{BisonAndFlex, ContextFree};
use protocol::{Control, Definition, Document, Effect, Errand, Topic};

fn textbook(grammar: &Grammar) -> Option<&ContextFree> {
    grammar.language.as_ref()?.context_free().filter(|_| grammar.lexer_file().is_none())
}

/// For the grammar's menu.
pub fn offers(grammar: &Grammar) -> Vec<Control> {
    let (is_textbook, lexer) = (textbook(grammar).is_some(), grammar.lexer_file());
    let has_grammar = lexer.is_some() && !grammar.text().trim().is_empty();
    let offers = [
        (is_textbook || has_grammar, "Save for Bison, as `parser.y`", Errand::SaveAsBison),
        (
            is_textbook || lexer.is_some_and(|it| !it.is_blank()),
            "Save for Flex, as `lexer.l`",
            Errand::SaveAsFlex,
        ),
        (is_textbook, "Open as Bison and Flex files", Errand::OpenAsDefinition(Topic::Grammar)),
    ];
    offers.into_iter().filter(|it| it.0).map(|it| button(it.1, Effect::Ask(it.2))).collect()
}

/// `None` for an errand of another board.
pub fn run(errand: &Errand, grammar: &Grammar, source: &str, desk: Desk) -> Option<Outcome> {
    let files = || match grammar.lexer_file() {
        Some(lexer) => {
            Ok(BisonAndFlex { parser: grammar.text().to_owned(), lexer: lexer.text.clone() })
        }
        None => (textbook(grammar).ok_or("The grammar has to be free of errors first.")?)
            .to_bison_and_flex()
            .map_err(|why| in_words(&why)),
    };
    let save = |name: &str, text| Effect::Download { name: name.to_owned(), text };
    Some(match errand {
        Errand::SaveAsFlex => files().map(|files| vec![save("lexer.l", files.lexer)]),
        Errand::SaveAsBison => files().map(|files| {
            let warning = textbook(grammar).and_then(|_| conflicts(&files.parser));
            [save("parser.y", files.parser)].into_iter().chain(warning).collect()
        }),
        Errand::OpenAsDefinition(Topic::Grammar) => {
            files().map(|BisonAndFlex { parser, lexer }| {
                let (source, tests) = (source.to_owned(), desk.document.tests.clone());
                let definition = Definition::Grammar(parser);
                let document = Document { definition, lexer, source, tests, ..Document::default() };
                vec![Effect::Open(Box::new(document))]
            })
        }
        _ => return None,
    })
}

fn conflicts(parser: &str) -> Option<Effect> {
    let totals = bison::Tables::new(&bison::read(parser, None).ok()?).ok()?.totals();
    (totals != bison::Totals::default()).then(|| {
        let found = totals.wording();
        Effect::Tell(format!("Bison will find {found}, so its parser may reject some sentences."))
    })
}
