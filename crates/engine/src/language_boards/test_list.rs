//! The document's tests, run a slice at a time.

use super::kept::Kept;
use crate::board::Desk;
use base::words::{counted, number};
use base::{Budget, LineIndex, limits};
use languages::{Judgement, Language, judge};
use protocol::{Block, Board, Look, Test, TestRow};
use std::collections::HashMap;
use std::rc::Rc;

const HELP: &str = "Texts that should be accepted or rejected. They are saved with the document, and \
                    run again as you edit the grammar. Click a test to put it in Source. To add one \
                    of several lines, write it in Source; in the box, `ε` is the empty string.";

/// Scanning and building a tree are not counted in steps, so each byte is charged this many.
const STEPS_PER_BYTE: u64 = 20;

#[derive(Default)]
pub struct TestList(Kept<HashMap<String, Judgement>>);

/// In the order that rows are listed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    Fails,
    Undecided,
    Waiting,
    Passes,
}

impl TestList {
    /// There is no `language` while the grammar has errors: a result for an earlier one would be believed.
    pub fn board(
        &mut self,
        desk: Desk,
        language: Option<&Rc<dyn Language>>,
        is_unfinished: &mut bool,
    ) -> Board {
        let tests = &desk.document.tests[..desk.document.tests.len().min(limits::TESTS)];
        let judgements = match language {
            Some(language) => self.run(language, tests),
            None => vec![None; tests.len()],
        };
        let mut rows = Vec::from_iter(tests.iter().zip(judgements).map(|(test, it)| row(test, it)));
        rows.sort_by_key(|row| row.0);
        let count = |standing| rows.iter().filter(|row| row.0 == standing).count();
        let all = counted(tests.len(), "test");
        let (summary, look) =
            match (count(Standing::Waiting), count(Standing::Fails), count(Standing::Undecided)) {
                _ if tests.is_empty() => {
                    ("Add texts that the grammar should accept or reject.".to_owned(), Look::Muted)
                }
                _ if language.is_none() => {
                    ("The tests run once the grammar has no errors.".to_owned(), Look::Muted)
                }
                (left @ 1.., ..) => {
                    *is_unfinished = true;
                    (format!("Running… {} of {all} done.", number(tests.len() - left)), Look::Muted)
                }
                (_, 1, _) if tests.len() == 1 => ("✗ The test fails.".to_owned(), Look::Error),
                (_, 1, _) => (format!("✗ 1 of {all} fails."), Look::Error),
                (_, failed @ 2.., _) => {
                    (format!("✗ {} of {all} fail.", number(failed)), Look::Error)
                }
                (_, _, open @ 1..) => (
                    format!("? {} of {all} could not be run within the limit.", number(open)),
                    Look::Warning,
                ),
                _ if tests.len() == 1 => ("✓ The test passes.".to_owned(), Look::Good),
                _ => (format!("✓ All {all} pass."), Look::Good),
            };
        let mut board =
            Board { title: "Tests".to_owned(), help: HELP.to_owned(), ..Board::default() };
        if desk.document.tests.len() > tests.len() {
            board.subtitle =
                format!("only the first {} are run, which is the limit", number(tests.len()));
        }
        let list = Block::Tests(rows.into_iter().map(|row| row.1).collect());
        Board { rows: vec![vec![Block::Paragraph(summary, look)], vec![list]], ..board }
    }

    /// As many as are known after one more slice of work.
    fn run(&mut self, language: &Rc<dyn Language>, tests: &[Test]) -> Vec<Option<Judgement>> {
        let known = self.0.get(language, HashMap::new);
        let mut earlier = std::mem::take(known);
        let mut spent = 0;
        let mut judged = |Test { input, .. }: &Test| {
            let judgement = earlier.remove(input).or_else(|| {
                let bytes = input.len() as u64;
                let allowed = limits::TEST_WORK + limits::PARSE_STEPS_PER_BYTE * bytes;
                let mut budget = Budget::new(allowed);
                let judgement = (spent < limits::TESTS_SLICE)
                    .then(|| judge(&**language, input, &mut budget))?;
                spent += allowed - budget.left() + STEPS_PER_BYTE * bytes;
                Some(judgement)
            })?;
            known.insert(input.clone(), judgement);
            Some(judgement)
        };
        tests.iter().map(&mut judged).collect()
    }
}

fn row(test: &Test, judgement: Option<Judgement>) -> (Standing, TestRow) {
    let at = |offset: u32| LineIndex::new(&test.input).position(&test.input, offset);
    let result = match judgement {
        None => "not run".to_owned(),
        Some(Judgement::PastLimit) => "past a limit".to_owned(),
        Some(Judgement::Accepted) => "accepted".to_owned(),
        Some(Judgement::Rejected(offset)) => format!("rejected at {}", at(offset)),
        Some(Judgement::InPart(offset)) => format!("rejected: matched only up to {}", at(offset)),
        Some(Judgement::Form) => "rejected: a sentential form, not a sentence".to_owned(),
    };
    let (standing, look) = match judgement {
        None => (Standing::Waiting, Look::Muted),
        Some(Judgement::PastLimit) => (Standing::Undecided, Look::Warning),
        Some(it) if (it == Judgement::Accepted) == test.accept => (Standing::Passes, Look::Good),
        Some(_) => (Standing::Fails, Look::Error),
    };
    (standing, TestRow { test: test.clone(), result, look })
}
