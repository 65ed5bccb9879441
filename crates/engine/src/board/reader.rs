//! How a reader understood a text, or what it has to ask.

use super::settings::{BRACKETS, OTHER_BRACKETS};
use super::{Desk, button, set};
use notation::{Brackets, Choice, Plus, Question};
use protocol::{Block, Control, Effect, Look, Text};

/// The most of a reading that is shown.
const READ_AS_BYTES: usize = 4_000;

pub fn read_as(mut reading: String) -> Block {
    if reading.len() > READ_AS_BYTES {
        reading.replace_range(reading.floor_char_boundary(READ_AS_BYTES).., " …");
    }
    Block::Labelled("Read as".to_owned(), reading)
}

pub fn brackets_choice(desk: Desk, setting: &str) -> Control {
    desk.choice("Here brackets are", setting, &[("EBNF", "ebnf"), ("terminals", "terminals")])
}

/// `plus` is the setting that keeps the meaning of `+`, for a text that can have that question.
pub fn ask(question: &Question, text: Text, plus: &str) -> Vec<Vec<Block>> {
    let brackets = if text == Text::Other { OTHER_BRACKETS } else { BRACKETS };
    let answer = |choice: &Choice| {
        let effect = match choice {
            Choice::Plus(Plus::Union) => set(plus, "union"),
            Choice::Plus(Plus::Repeat) => set(plus, "repeat"),
            Choice::Brackets(Brackets::Ebnf) => set(brackets, "ebnf"),
            Choice::Brackets(Brackets::Terminals) => set(brackets, "terminals"),
            Choice::Edit(fix) => Effect::Edit(text, fix.clone()),
        };
        button(choice.label(), effect)
    };
    let message = base::words::capitalised(question.message.clone());
    vec![
        vec![Block::Paragraph(message, Look::Warning)],
        vec![Block::Controls(question.choices.iter().map(answer).collect())],
    ]
}
