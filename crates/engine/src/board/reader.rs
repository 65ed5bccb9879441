//! How a reader understood a text, or what it has to ask.

use super::settings::BRACKETS;
use super::{button, set};
use notation::{Brackets, Choice, Plus, Question};
use protocol::{Block, Effect, Look, Text};

/// The most of a reading that is shown.
const READ_AS_BYTES: usize = 4_000;

pub fn read_as(mut reading: String) -> Block {
    if reading.len() > READ_AS_BYTES {
        reading.replace_range(reading.floor_char_boundary(READ_AS_BYTES).., " …");
    }
    Block::Labelled("Read as".to_owned(), reading)
}

/// `plus` is the setting that keeps the meaning of `+`, for a text that can have that question.
pub fn ask(question: &Question, text: Text, plus: &str) -> Vec<Vec<Block>> {
    let answer = |choice: &Choice| {
        let effect = match choice {
            Choice::Plus(Plus::Union) => set(plus, "union"),
            Choice::Plus(Plus::Repeat) => set(plus, "repeat"),
            Choice::Brackets(Brackets::Ebnf) => set(BRACKETS, "ebnf"),
            Choice::Brackets(Brackets::Terminals) => set(BRACKETS, "terminals"),
            Choice::Edit(fix) => Effect::Edit(text, fix.clone()),
        };
        button(choice.label(), effect)
    };
    let mut message = question.message.clone();
    message.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    vec![
        vec![Block::Paragraph(message, Look::Warning)],
        vec![Block::Controls(question.choices.iter().map(answer).collect())],
    ]
}
