//! The table-driven predictive parser (Dragon book, algorithm 4.34).

use super::{Cell, Move, Outcome, Trace};
use crate::{Label, LlTable, Lookahead};
use cfg::{Grammar, Symbol};
use std::convert::Infallible;

pub fn run(
    trace: &mut Trace,
    grammar: &Grammar,
    table: &LlTable,
    choices: &mut impl Iterator<Item = usize>,
) -> Result<Infallible, Outcome> {
    let mut top = Some(trace.push(Label::Symbol(Symbol::Nonterminal(grammar.start())), None, None));
    let mut position = 0;
    loop {
        let lookahead = Lookahead::at(grammar, &trace.input, position);
        let label = top.map(|node| trace.sketch.nodes[node as usize].label);
        if let (Some(node), Some(Label::Symbol(Symbol::Nonterminal(left)))) = (top, label) {
            trace.begin(top, position, Some(Cell::Ll(left, lookahead)));
            let rules = table.cell(grammar, left, lookahead);
            let options = rules.iter().copied().map(Move::Expand).collect();
            let rule = rules[trace.pick(options, choices, || table.expected(grammar, left))?];
            top = trace.links[node as usize].0;
            let mut children = Vec::new();
            for &symbol in grammar[rule].right.iter().rev() {
                top = Some(trace.push(Label::Symbol(symbol), top, None));
                children.extend(top);
            }
            children.reverse();
            trace.sketch.expand(node, rule, &children);
            trace.stamp(node);
            continue;
        }
        let (wanted, made) = match label {
            Some(Label::Symbol(Symbol::Terminal(id))) => (id.into(), Move::Match),
            _ => (Lookahead::end(grammar), Move::Accept),
        };
        trace.begin(top, position, None);
        trace.pick(Vec::from_iter((wanted == lookahead).then_some(made)), choices, || {
            vec![wanted]
        })?;
        let node = top.ok_or(Outcome::Accepted)?;
        trace.stamp(node);
        (top, position) = (trace.links[node as usize].0, position + 1);
    }
}
