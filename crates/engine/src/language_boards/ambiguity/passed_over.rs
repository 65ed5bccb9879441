//! The tree that Bison's parser builds, beside one that its grammar gives too.

use super::pair::Pair;
use crate::board::in_words;
use crate::language_boards::bench::Bench;
use crate::language_boards::link::Link;
use languages::{ContextFree, Parses};
use protocol::{Block, Board, Look};
use std::rc::{Rc, Weak};

/// For one input, the two trees or why there are not two.
#[derive(Default)]
pub struct PassedOver(Option<(Weak<Parses>, Result<Pair, String>)>);

impl PassedOver {
    pub fn fill(&mut self, bench: Bench, link: &mut Link, board: &mut Board) {
        let (language, parses) = match bench.reading.trees() {
            Ok(trees) => trees,
            Err(why) => return board.rows.push(vec![Block::Nothing(why)]),
        };
        let (weak, source) = (Rc::downgrade(parses), &bench.reading.source);
        self.0.take_if(|known| !known.0.ptr_eq(&weak));
        match &self.0.get_or_insert_with(|| (weak, pair(language, parses, source))).1 {
            Ok(pair) => {
                pair.fill(bench, link, board);
                let words = "The grammar gives this input more than one parse tree.";
                board.status = Some((words.to_owned(), Look::Warning));
            }
            Err(why) => board.rows.push(vec![Block::Nothing(why.clone())]),
        }
    }
}

fn pair(language: &ContextFree, parses: &Rc<Parses>, source: &str) -> Result<Pair, String> {
    let built = language.tree(parses, 0).map_err(|why| in_words(&why))?;
    let why = match (built, language.tree_passed_over(parses).map_err(|why| in_words(&why))?) {
        (Some(built), Some(other)) => {
            return Ok(Pair::of(language, parses, [built, other], source));
        }
        (Some(_), None) => "The grammar gives this input just one parse tree.",
        (None, Some(_)) => {
            "The grammar derives this input, but Bison's parser rejects it: in a conflict it takes \
             the other way."
        }
        (None, None) => "This input is not in the language, so it has no parse tree.",
    };
    Err(why.to_owned())
}
