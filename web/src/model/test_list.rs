//! Changes to the document's tests. A test is known by its input, so a late click does no harm.

use super::Model;
use base::limits;
use base::words::number;
use protocol::{Effect, Test};

pub enum TestEdit {
    /// Adds them, or changes what is expected of those that are there.
    Put(Vec<Test>),
    PutSource {
        accept: bool,
    },
    Remove(Vec<Test>),
}

impl Model {
    pub(super) fn edit_tests(&mut self, edit: TestEdit) {
        let tests = &mut self.document.tests;
        let new = match edit {
            TestEdit::Put(new) => new,
            TestEdit::PutSource { accept } => {
                vec![Test { input: self.document.source.clone(), accept }]
            }
            TestEdit::Remove(gone) => {
                tests.retain(|test| gone.iter().all(|gone| gone.input != test.input));
                Vec::new()
            }
        };
        let mut left_out = 0;
        for test in new {
            match tests.iter().position(|known| known.input == test.input) {
                Some(index) => tests[index] = test,
                None if tests.len() < limits::TESTS => tests.push(test),
                None => left_out += 1,
            }
        }
        if left_out > 0 {
            let (most, left_out) = (number(limits::TESTS), number(left_out));
            let words = format!(
                "A document holds at most {most} tests, which leaves out the last {left_out}."
            );
            self.boards.for_the_app.push(Effect::Tell(words));
        }
        self.revision += 1;
    }
}
