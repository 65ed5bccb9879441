//! A grammar's sets, parse tables and traces. Each takes the rows to write, as a table can be long.

use crate::table::Table;
use analysis::{
    Analysis, Cell, LlTable, Lookahead, LrMethod, LrTable, Method, Sets, StackEntry, State, Trace,
    wording,
};
use cfg::{NonterminalId, RuleId};

/// The symbols of a stack, and of the remaining input, that a row of a trace shows.
const TRACE_SYMBOLS: usize = 24;

/// After the actions of a cell in which precedence decided something.
pub const SETTLED_MARK: &str = "*";

fn table<'a>(
    headings: impl IntoIterator<Item = &'a str>,
    rows: impl Iterator<Item = Vec<String>>,
) -> Table {
    Table { headings: headings.into_iter().map(str::to_owned).collect(), rows: rows.collect() }
}

fn set(analysis: &Analysis, members: Vec<Lookahead>, has_empty: bool) -> String {
    let names = members.into_iter().map(|member| analysis.member_name(member));
    match Vec::from_iter(names.chain(has_empty.then(|| "ε".to_owned()))).join(", ") {
        names if names.is_empty() => "∅".to_owned(),
        names => format!("{{ {names} }}"),
    }
}

fn lookahead_names(analysis: &Analysis) -> impl Iterator<Item = &str> {
    Lookahead::all(analysis.grammar()).map(|column| analysis.lookahead_name(column))
}

fn ll_cell(analysis: &Analysis, ll: &LlTable, row: NonterminalId, column: Lookahead) -> String {
    let rules = ll.cell(analysis.grammar(), row, column);
    Vec::from_iter(rules.iter().map(|it| (it.0 + 1).to_string())).join("/")
}

fn lr_cell(lr: &LrTable, state: State, column: Lookahead) -> String {
    let mark = if lr.settled_at(state, column).is_empty() { "" } else { SETTLED_MARK };
    let actions = Vec::from_iter(lr.actions(state, column).map(|it| it.short())).join("/");
    if actions.is_empty() && !mark.is_empty() { format!("err{mark}") } else { actions + mark }
}

impl Table {
    pub fn of_verdict(analysis: &Analysis) -> Table {
        let row = |method: Method| {
            let standing = analysis.standing(method).ok();
            let states = standing.and_then(|it| it.states).map(base::words::number);
            let answer = standing.map_or("past the limit".to_owned(), wording::standing);
            vec![method.name().to_owned(), states.unwrap_or_default(), answer]
        };
        table(["method", "states", "fits"], Method::ALL.into_iter().map(row))
    }

    pub fn of_rules(analysis: &Analysis, rules: impl Iterator<Item = RuleId>) -> Table {
        let row =
            |rule: RuleId| vec![(rule.0 + 1).to_string(), analysis.grammar().spell_rule(rule)];
        table(["", "rule"], rules.map(row))
    }

    pub fn of_sets(
        analysis: &Analysis,
        sets: &Sets,
        rows: impl Iterator<Item = NonterminalId>,
    ) -> Table {
        let row = |id: NonterminalId| {
            vec![
                analysis.grammar()[id].name.clone(),
                if sets.is_nullable(id) { "yes" } else { "no" }.to_owned(),
                set(analysis, sets.first(id), sets.is_nullable(id)),
                set(analysis, sets.follow(id), false),
            ]
        };
        table(["", "nullable", "FIRST", "FOLLOW"], rows.map(row))
    }

    pub fn of_predict_sets(
        analysis: &Analysis,
        sets: &Sets,
        rules: impl Iterator<Item = RuleId> + Clone,
    ) -> Table {
        let predict = |rule| set(analysis, sets.predict(analysis.grammar(), rule), false);
        Table::of_rules(analysis, rules.clone()).with_column("predict", rules.map(predict))
    }

    /// A column for each lookahead. A cell has its rules' numbers.
    pub fn of_ll(
        analysis: &Analysis,
        ll: &LlTable,
        rows: impl Iterator<Item = NonterminalId>,
    ) -> Table {
        let grammar = analysis.grammar();
        let row = |id: NonterminalId| {
            let cell = |column| ll_cell(analysis, ll, id, column);
            [grammar[id].name.clone()]
                .into_iter()
                .chain(Lookahead::all(grammar).map(cell))
                .collect()
        };
        table([""].into_iter().chain(lookahead_names(analysis)), rows.map(row))
    }

    /// ACTION, with a column for each lookahead, and then GOTO, with one for each nonterminal.
    pub fn of_lr(analysis: &Analysis, lr: &LrTable, rows: impl Iterator<Item = State>) -> Table {
        let grammar = analysis.grammar();
        let row = |state: State| {
            let action = |column| lr_cell(lr, state, column);
            let goto = |id| lr.goto(state, id).map(|to| to.0.to_string()).unwrap_or_default();
            let cells =
                Lookahead::all(grammar).map(action).chain(grammar.nonterminal_ids().map(goto));
            [state.0.to_string()].into_iter().chain(cells).collect()
        };
        let nonterminals = grammar.nonterminals().iter().map(|it| it.name.as_str());
        table(
            ["state"].into_iter().chain(lookahead_names(analysis)).chain(nonterminals),
            rows.map(row),
        )
    }

    /// Some cells of `method`'s table, one to a row.
    pub fn of_cells(
        analysis: &Analysis,
        method: Method,
        cells: impl Iterator<Item = Cell>,
    ) -> Table {
        let row = |cell: Cell| {
            let (owner, moves) = match (cell, method) {
                (Cell::Lr(state, column), Method::Lr(method)) => {
                    (state.0.to_string(), lr_cell(analysis.lr(method).ok()?, state, column))
                }
                (Cell::Ll(id, column), _) => (
                    analysis.grammar()[id].name.clone(),
                    ll_cell(analysis, analysis.ll().ok()?, id, column),
                ),
                (Cell::Lr(..), Method::Ll1) => return None,
            };
            Some(vec![owner, analysis.lookahead_name(cell.lookahead()).to_owned(), moves])
        };
        let headings =
            if method == Method::Ll1 { ["row", "on", "rules"] } else { ["state", "on", "moves"] };
        table(headings, cells.filter_map(row))
    }

    /// One state's items. The first column says where the kernel and the closure start.
    pub fn of_item_set(analysis: &Analysis, lr: &LrTable, state: State) -> Table {
        let lines = lr.item_set(state);
        let row = |(index, line): (usize, &analysis::ItemLine)| {
            let part = match index.checked_sub(1) {
                None => "kernel",
                Some(before) if lines[before].is_kernel && !line.is_kernel => "closure",
                Some(_) => "",
            };
            vec![part.to_owned(), analysis.item_text(line.item)]
        };
        let items =
            table([format!("I{}", state.0).as_str(), "item"], lines.iter().enumerate().map(row));
        if lr.method() < LrMethod::Lalr1 {
            return items;
        }
        items.with_column(
            "lookaheads",
            lines.into_iter().map(|it| set(analysis, it.lookaheads, false)),
        )
    }

    /// Steps are numbered from 1. A predictive parser's stack has its top on the left, and a
    /// shift-reduce parser's on the right.
    pub fn of_trace(
        analysis: &Analysis,
        trace: &Trace,
        steps: impl Iterator<Item = usize>,
    ) -> Table {
        Table::of_trace_up_to(analysis, trace, steps, TRACE_SYMBOLS)
    }

    /// With at most `most` symbols of each stack and input.
    pub fn of_trace_up_to(
        analysis: &Analysis,
        trace: &Trace,
        steps: impl Iterator<Item = usize>,
        most: usize,
    ) -> Table {
        let entry = |StackEntry { label, state }| {
            let label = label.map(|label| analysis.label_name(label).to_owned());
            Vec::from_iter(label.into_iter().chain(state.map(|it| it.0.to_string()))).join(" ")
        };
        let row = |step: usize| {
            let mut stack = first_few(trace.stack(step).map(entry), most);
            if trace.method != Method::Ll1 {
                stack.reverse();
            }
            let terminals = trace.remaining(analysis, step).map(|it| analysis.lookahead_name(it));
            let stray = trace.stray.iter().flat_map(|text| [text.as_str(), "…"]);
            let input = first_few(terminals.chain(stray).map(str::to_owned), most);
            vec![
                (step + 1).to_string(),
                stack.join(" "),
                input.join(" "),
                wording::move_text(analysis, trace, step),
            ]
        };
        table(["step", "stack", "input", "action"], steps.map(row))
    }
}

fn first_few(mut words: impl Iterator<Item = String>, most: usize) -> Vec<String> {
    let mut few: Vec<String> = words.by_ref().take(most).collect();
    few.extend(words.next().map(|_| "…".to_owned()));
    few
}
