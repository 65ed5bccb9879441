//! The Ambiguity view: two trees of the input side by side, and the search for such an input.

pub mod paging;
mod pair;
mod passed_over;
mod search;

use super::bench::Bench;
use super::kept::Kept;
use super::link::Link;
use crate::board::{Desk, nothing};
use crate::reading::Reading;
use pair::Pair;
use protocol::{Block, Board, BoardsReply, Look};
use search::Search;

const HELP: &str = "A grammar is ambiguous if some input has more than one parse tree. The outlined \
                    nodes are where the two trees first differ. The other views show the chosen tree. \
                    Lines such as `%left + -` in the grammar rule some trees out.";

#[derive(Default)]
pub struct Ambiguity {
    pair: Option<Pair>,
    passed_over: passed_over::PassedOver,
    search: Kept<Search>,
}

impl Ambiguity {
    pub fn board(&mut self, bench: Bench, link: &mut Link, reply: &mut BoardsReply) -> Board {
        let Bench { reading, desk, .. } = bench;
        let mut board =
            Board { title: "Ambiguity".to_owned(), help: HELP.to_owned(), ..Board::default() };
        let Some(language) = reading.context_free() else {
            return Board { rows: nothing(reading.trees().err().unwrap_or_default()), ..board };
        };
        let search = self.search.get(&reading.language, || Search::Unasked);
        search.advance(language, reading, desk, reply);
        board.rows.push(search.row(language, reading));
        if language.generated().is_some() {
            self.passed_over.fill(bench, link, &mut board);
            return board;
        }
        match self.pair(reading, desk) {
            Ok(pair) => pair.fill(bench, link, &mut board),
            Err(why) => board.rows.push(vec![Block::Nothing(why)]),
        }
        if let Some(parses) = reading.parses().filter(|parses| parses.forest.is_ok()) {
            let look = if parses.is_ambiguous() { Look::Warning } else { Look::Plain };
            board.status = Some((format!("This input has {}.", paging::count(parses)), look));
        }
        board
    }

    fn pair(&mut self, reading: &Reading, desk: Desk) -> Result<&Pair, String> {
        let (language, parses) = reading.trees()?;
        if parses.forest.is_err() {
            return Err("This input is not in the language, so it has no parse tree.".to_owned());
        } else if !parses.is_ambiguous() {
            return Err("This input has just one parse tree.".to_owned());
        }
        let indices = [reading.chosen_tree(), paging::other_tree(reading, parses, desk)];
        let pair = match self.pair.take().filter(|pair| pair.is_of(parses, indices, desk)) {
            Some(pair) => pair,
            None => Pair::new(language, parses, indices, &reading.source, desk),
        };
        Ok(self.pair.insert(pair))
    }
}
