//! What goes round the grammar's editor: its notation, its reading and its questions.

use super::Grammar;
use super::notations::{PEST, TEXTBOOK};
use crate::board::settings::{BRACKETS, NOTATION};
use crate::board::{Desk, reader};
use protocol::{Block, Board, Look, Text};
use std::rc::{Rc, Weak};

const HELP: &str = "A context-free grammar, as your slides write it: `E → E + T | T`, with `->`, `::=` \
                    or `:` as you like. A name that has a rule is a nonterminal, and anything else is a \
                    terminal. `id` and `num` match any name and number, and `hex = /[0-9a-f]+/` makes \
                    your own. `{ }` and `[ ]` are EBNF, `%left + -` gives precedence, and `#Name` \
                    names an alternative's node in the AST.";
const LEGEND: &str = "`->` derives · `|` or · `ε`\u{a0}or\u{a0}`eps`\u{a0}nothing · `id`\u{a0}any\u{a0}name · `num`\u{a0}any\u{a0}number";

/// The "Read as" of the grammar that was last shown.
#[derive(Default)]
pub struct GrammarBoard(Weak<Grammar>, Option<Block>);

impl GrammarBoard {
    /// For a pest grammar it has no help or legend: the first screen's page has those.
    pub fn board(&mut self, grammar: &Rc<Grammar>, desk: Desk) -> Board {
        let notations = [("as it looks", ""), ("pest", PEST), ("BNF or EBNF", TEXTBOOK)];
        let choice = desk.choice("Read as", NOTATION, &notations);
        let mut board = Board { subtitle: "pest".to_owned(), ..Board::default() };
        let read = grammar.language.as_ref().and_then(|it| Some(it.context_free()?.definition()));
        if !self.0.ptr_eq(&Rc::downgrade(grammar)) {
            *self =
                GrammarBoard(Rc::downgrade(grammar), read.map(|it| reader::read_as(it.read_as())));
        }
        if grammar.is_textbook {
            let is_jflap = notation::is_jflap(grammar.text());
            let has_helpers = |it: &notation::TextbookGrammar| {
                it.grammar.nonterminals().iter().any(|it| it.is_helper)
            };
            let name = if read.is_some_and(has_helpers) { "EBNF" } else { "BNF" };
            board.subtitle = if is_jflap { "JFLAP" } else { name }.to_owned();
            (board.help, board.sentence) = (HELP.to_owned(), LEGEND.to_owned());
        }
        board.rows.extend(self.1.clone().map(|block| vec![block]));
        if let Some(question) = &grammar.question {
            board.rows = reader::ask(question, Text::Grammar, "");
            board.status = Some(("? Choose how to read it".to_owned(), Look::Warning));
        }
        // A choice that was made long ago must stay in sight while the reading rests on it.
        let mut standing = Vec::new();
        if read.is_some_and(|it| it.rests_on_brackets) {
            standing.push(reader::brackets_choice(desk, BRACKETS));
        }
        match desk.is_on(NOTATION) {
            true => standing.push(choice),
            false => board.options.push(choice),
        }
        board.rows.extend((!standing.is_empty()).then_some(vec![Block::Controls(standing)]));
        board
    }
}
