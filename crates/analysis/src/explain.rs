//! Why a cell has a conflict: an input that reaches it, its two continuations, and the cause.

mod example;
mod lead;
mod places;
mod remedy;
mod search;

pub use example::Continuation;
pub use remedy::Remedy;

use crate::{Action, Analysis, Cell, Item, LrMethod, Method, Move, State, TooLarge};
use lead::Leads;
use places::Places;
use search::{Aim, Search, Stopped};

/// A cell, and each move in it with the items that call for that move. In the LL(1) table, the item
/// is the rule with the dot at its start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conflict {
    pub method: Method,
    pub cell: Cell,
    pub options: Vec<(Move, Vec<Item>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The continuations are two trees of one sentence, which part at this cell.
    Ambiguous,
    /// For an LR conflict, that method has none in this cell. For an LL one, it has none at all.
    CuredBy(LrMethod),
    /// No sentence has two trees that part here, but one symbol of lookahead cannot tell.
    NeedsMoreLookahead,
    /// No sentence of up to this many terminals has two trees that part here.
    Undecided { length: usize },
    /// It comes from rules that no sentence uses.
    UselessRules,
}

#[derive(Clone, Debug)]
pub struct Explanation {
    pub cause: Cause,
    /// For two of the options, if sentences use them. They share their start wherever they can.
    pub continuations: Vec<Continuation>,
    pub remedy: Remedy,
}

impl Analysis {
    /// One table's cells with several moves, row by row.
    pub fn conflicts(
        &self,
        method: Method,
    ) -> Result<Box<dyn Iterator<Item = Cell> + '_>, TooLarge> {
        Ok(match method {
            Method::Ll1 => Box::new(self.ll()?.conflicts().map(|(row, it)| Cell::Ll(row, it))),
            Method::Lr(lr) => Box::new(self.lr(lr)?.conflicts().map(|(row, it)| Cell::Lr(row, it))),
        })
    }

    /// What is in a cell of `method`'s table.
    pub fn conflict(&self, method: Method, cell: Cell) -> Result<Conflict, TooLarge> {
        let grammar = self.grammar();
        let options = match (method, cell) {
            (Method::Ll1, Cell::Ll(row, lookahead)) => {
                let option = |rule| (Move::Expand(rule), vec![Item { rule: Some(rule), dot: 0 }]);
                self.ll()?.cell(grammar, row, lookahead).into_iter().map(option).collect()
            }
            (Method::Lr(method), Cell::Lr(state, lookahead)) => {
                let table = self.lr(method)?;
                let items = |action| match action {
                    Action::Shift(next) => {
                        table.kernel(next).map(|it| Item { dot: it.dot - 1, ..it }).collect()
                    }
                    Action::Reduce(rule) => {
                        vec![Item { rule: Some(rule), dot: grammar[rule].right.len() as u32 }]
                    }
                    Action::Accept => table.kernel(state).take(1).collect(),
                };
                table.actions(state, lookahead).map(|it| (it.into(), items(it))).collect()
            }
            _ => Vec::new(),
        };
        Ok(Conflict { method, cell, options })
    }
}

/// Explains the conflicts of one table, one at a time.
pub struct Explainer<'a> {
    analysis: &'a Analysis,
    places: Places<'a>,
}

impl<'a> Explainer<'a> {
    pub fn new(analysis: &'a Analysis, method: Method) -> Result<Explainer<'a>, TooLarge> {
        let table = match method {
            Method::Ll1 => None,
            Method::Lr(method) => Some(analysis.lr(method)?),
        };
        Ok(Explainer {
            analysis,
            places: Places::new(analysis.grammar(), analysis.sets()?, table)?,
        })
    }

    /// `conflict` is of this explainer's table.
    pub fn explain(&self, conflict: &Conflict) -> Explanation {
        let leads = Leads::of(&self.places, conflict.cell.lookahead());
        let place = match conflict.cell {
            Cell::Ll(..) => State::START,
            Cell::Lr(state, _) => state,
        };
        let search =
            Search { places: &self.places, leads: &leads, place, options: &conflict.options };
        let count = conflict.options.len();
        let pairs = || (0..count).flat_map(|second| (0..second).map(move |first| [first, second]));
        let is_useful = |&option: &usize| {
            conflict.options[option].1.iter().any(|&it| self.places.outside(place, it).is_some())
        };
        let useful: Vec<usize> = (0..count).filter(is_useful).take(2).collect();

        let together = search.run(Aim::OnePrefix, pairs());
        let never_meet = matches!(together, Err(Stopped::Exhausted));
        let mut continuations = match together {
            Ok(both) => Vec::from(both),
            Err(_) => useful.iter().filter_map(|&option| search.alone(option)).collect(),
        };
        let cause = match self.cure(conflict) {
            _ if useful.len() < 2 => Cause::UselessRules,
            Some(method) => Cause::CuredBy(method),
            // No input calls for two of the moves, which only a table past its limit could not show.
            None if never_meet
                && conflict.method != Method::Ll1
                && self.analysis.lr(LrMethod::Lr1).is_err() =>
            {
                Cause::CuredBy(LrMethod::Lr1)
            }
            None if never_meet => Cause::UselessRules,
            None => match search.run(Aim::OneSentence, pairs()) {
                Ok(witness) => {
                    continuations = witness.into();
                    Cause::Ambiguous
                }
                Err(Stopped::Exhausted) => Cause::NeedsMoreLookahead,
                Err(Stopped::Beyond(length)) => Cause::Undecided { length },
            },
        };
        let remedy = remedy::choose(&self.places, conflict, cause, &continuations);
        Explanation { cause, continuations, remedy }
    }

    fn cure(&self, conflict: &Conflict) -> Option<LrMethod> {
        let analysis = self.analysis;
        let (Method::Lr(own), Cell::Lr(state, lookahead)) = (conflict.method, conflict.cell) else {
            let fits =
                |&it: &LrMethod| analysis.standing(Method::Lr(it)).is_ok_and(|it| it.is_in_class());
            return LrMethod::ALL.into_iter().find(fits);
        };
        let table = analysis.lr(own).ok()?;
        LrMethod::ALL.into_iter().filter(|&method| method > own).find(|&method| {
            analysis.lr(method).is_ok_and(|stronger| {
                let is_clear = |&state: &State| stronger.actions(state, lookahead).nth(1).is_none();
                match method {
                    LrMethod::Lr1 => {
                        table.merged_from(stronger)[state.0 as usize].iter().all(is_clear)
                    }
                    _ => is_clear(&state),
                }
            })
        })
    }
}
