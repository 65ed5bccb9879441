use super::{Cell, Move, Outcome, Trace};
use crate::{Action, Driver, Halt, Label, Lookahead, LrTable};
use cfg::{Grammar, Symbol};
use std::convert::Infallible;

pub fn run(
    trace: &mut Trace,
    grammar: &Grammar,
    table: &LrTable,
    choices: &mut impl Iterator<Item = usize>,
) -> Result<Infallible, Outcome> {
    let (mut driver, mut top, mut position) = (Driver::new(table), None, 0);
    let mut is_looping = false;
    loop {
        let (state, lookahead) = (driver.state(), Lookahead::at(grammar, &trace.input, position));
        trace.begin(top, position, Some(Cell::Lr(state, lookahead)));
        let actions: Vec<Action> = table.actions(state, lookahead).collect();
        if is_looping {
            return Err(Outcome::Loop);
        }
        let options = actions.iter().copied().map(Move::from).collect();
        let action = actions[trace.pick(options, choices, || table.expected(state))?];
        if actions.len() > 1 {
            driver.start_run();
        }
        is_looping = driver.perform(action) == Err(Halt::Loop);
        let node = match action {
            Action::Accept => return Err(Outcome::Accepted),
            Action::Shift(next) => {
                position += 1;
                trace.push(table.entered_by(next).unwrap_or(Label::End), top, Some(next))
            }
            Action::Reduce(rule) => {
                let mut children =
                    Vec::from_iter(trace.down_from(top).take(grammar[rule].right.len()));
                children.reverse();
                let below = children.first().map_or(top, |&first| trace.links[first as usize].0);
                let label = Label::Symbol(Symbol::Nonterminal(grammar[rule].left));
                let node = trace.push(label, below, Some(driver.state()));
                trace.sketch.expand(node, rule, &children);
                node
            }
        };
        trace.stamp(node);
        top = Some(node);
    }
}
