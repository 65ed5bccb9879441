//! The tables of the parser that Bison writes: every conflict is settled, each state has its default
//! reduction, and the states have the numbers of the `.output` file.

use crate::GrammarFile;
use crate::file::Defaults;
use analysis::{Action, Analysis, Conventions, Label, Lookahead, LrTable, State, TooLarge, Winner};
use base::limits;
use base::words::counted;
use cfg::{Grammar, NonterminalId, RuleId, Symbol, TerminalId, Yields};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cell {
    Error,
    Shift(u16),
    Reduce(u16),
    Accept,
}

/// The conflicts that precedence leaves, as Bison counts them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    pub shift_reduce: usize,
    pub reduce_reduce: usize,
}

impl Totals {
    /// `1 shift/reduce conflict and 0 reduce/reduce conflicts`.
    pub fn wording(self) -> String {
        let shifts = counted(self.shift_reduce, "shift/reduce conflict");
        format!("{shifts} and {}", counted(self.reduce_reduce, "reduce/reduce conflict"))
    }
}

pub(crate) struct Row {
    /// What it does on any token that it has no entry for.
    pub default: Cell,
    /// A state with nothing but a default reduction does not ask the lexer for a token.
    pub reads_ahead: bool,
    /// Each item's rule and dot. The augmenting rule is `None`.
    pub kernel: Vec<(Option<RuleId>, u32)>,
}

#[derive(Clone, Copy)]
pub(crate) struct Shape {
    pub left: NonterminalId,
    pub length: u32,
}

pub struct Tables {
    /// The column of the end of the input, which is the last.
    pub(crate) end: TerminalId,
    pub(crate) error: Option<TerminalId>,
    cells: Vec<Cell>,
    /// No edge leads to state 0, so that stands for none.
    gotos: Vec<u16>,
    nonterminals: usize,
    pub(crate) rows: Vec<Row>,
    pub(crate) shapes: Vec<Shape>,
    totals: Totals,
}

impl Tables {
    pub fn new(file: &GrammarFile) -> Result<Tables, TooLarge> {
        let grammar = &file.grammar;
        let (useful, kept) = without_unproductive(grammar);
        let analysis =
            Analysis::new(useful, Conventions { shifts_end: true, ..Conventions::default() });
        let table = analysis.lr(file.method)?;
        let (end, nonterminals) = (Lookahead::end(grammar), grammar.nonterminals().len());
        if table.states().len().saturating_mul(end.0 as usize + nonterminals) > limits::BISON_CELLS
        {
            return Err(TooLarge::Cells);
        }
        let order = in_bisons_order(file, table);
        let mut numbers = vec![0; table.states().len()];
        (0..).zip(&order).for_each(|(number, state)| numbers[state.0 as usize] = number);
        let shape = |rule: &cfg::Rule| Shape { left: rule.left, length: rule.right.len() as u32 };
        let mut tables = Tables {
            end: TerminalId(end.0),
            error: file.error,
            cells: Vec::new(),
            gotos: vec![0; order.len() * nonterminals],
            nonterminals,
            rows: Vec::new(),
            shapes: grammar.rules().iter().map(shape).collect(),
            totals: Totals::default(),
        };
        let cell = |action| match action {
            Action::Shift(State(to)) => Cell::Shift(numbers[to as usize]),
            Action::Reduce(RuleId(rule)) => Cell::Reduce(kept[rule as usize].0 as u16),
            Action::Accept => Cell::Accept,
        };
        for (number, &state) in order.iter().enumerate() {
            let mut row: Vec<Option<Cell>> = vec![None; end.0 as usize + 1];
            for lookahead in table.expected(state) {
                let actions = Vec::from_iter(table.actions(state, lookahead));
                let shifts = usize::from(matches!(actions[0], Action::Shift(_)));
                tables.totals.shift_reduce += shifts.min(actions.len() - 1);
                tables.totals.reduce_reduce += (actions.len() - shifts).saturating_sub(1);
                row[lookahead.0 as usize] = Some(cell(actions[0]));
            }
            for lookahead in Lookahead::all(grammar).filter(|_| !table.settled().is_empty()) {
                if table.settled_at(state, lookahead).iter().any(|it| it.winner == Winner::Neither)
                {
                    row[lookahead.0 as usize] = Some(Cell::Error);
                }
            }
            // A rule may name the end of the input, as a token with the number 0.
            if let Some(own) = file.end.and_then(|id| row[id.0 as usize].take())
                && !matches!(row[end.0 as usize], Some(Cell::Shift(_)))
            {
                row[end.0 as usize] = Some(own);
            }
            let default = default_of(&row, file);
            tables.cells.extend(row.iter().map(|it| it.unwrap_or(default)));
            let kernel =
                table.kernel(state).map(|it| (it.rule.map(|id| kept[id.0 as usize]), it.dot));
            let reads_ahead = row.iter().flatten().any(|&it| it != default);
            tables.rows.push(Row { default, reads_ahead, kernel: kernel.collect() });
            for (label, to) in table.transitions(state) {
                if let Label::Symbol(Symbol::Nonterminal(id)) = label {
                    tables.gotos[number * nonterminals + id.0 as usize] = numbers[to.0 as usize];
                }
            }
        }
        Ok(tables)
    }

    pub fn totals(&self) -> Totals {
        self.totals
    }

    pub fn state_count(&self) -> usize {
        self.rows.len()
    }

    /// For each state of another table of the same grammar, the number of the state of Bison's that
    /// the same symbols lead to. Bison drops the states that only useless rules or lost shifts reach.
    pub fn numbers_in(&self, table: &LrTable) -> Vec<Option<u32>> {
        let mut numbers = vec![None; table.states().len()];
        let mut pending = vec![(State::START, 0)];
        while let Some((state, own)) = pending.pop() {
            if numbers[state.0 as usize].is_some() {
                continue;
            }
            numbers[state.0 as usize] = Some(u32::from(own));
            pending.extend(table.transitions(state).filter_map(|(label, to)| {
                let next = match label {
                    Label::Symbol(Symbol::Nonterminal(id)) => Some(self.goto(own, id)),
                    Label::Symbol(Symbol::Terminal(id)) => self.shift(own, id),
                    _ => self.shift(own, self.end),
                };
                Some((to, next.filter(|&next| next > 0)?))
            }));
        }
        numbers
    }

    #[inline]
    pub(crate) fn cell(&self, state: u16, lookahead: TerminalId) -> Cell {
        self.cells[usize::from(state) * (self.end.0 as usize + 1) + lookahead.0 as usize]
    }

    pub(crate) fn shift(&self, state: u16, terminal: TerminalId) -> Option<u16> {
        if let Cell::Shift(to) = self.cell(state, terminal) { Some(to) } else { None }
    }

    #[inline]
    pub(crate) fn goto(&self, state: u16, left: NonterminalId) -> u16 {
        self.gotos[usize::from(state) * self.nonterminals + left.0 as usize]
    }

    pub(crate) fn predicted(&self, state: u16) -> impl Iterator<Item = NonterminalId> {
        (0..self.nonterminals as u32).map(NonterminalId).filter(move |&id| self.goto(state, id) > 0)
    }
}

/// With the original number of each rule that is left.
fn without_unproductive(grammar: &Grammar) -> (Grammar, Vec<RuleId>) {
    let yields = Yields::of(grammar);
    let kept = Vec::from_iter(
        grammar.rule_ids().filter(|&id| yields.length(&grammar[id].right).is_some()),
    );
    let rules = kept.iter().map(|&id| grammar[id].clone()).collect();
    let (terminals, nonterminals) = (grammar.terminals().to_vec(), grammar.nonterminals().to_vec());
    (Grammar::new(terminals, nonterminals, rules, grammar.start()), kept)
}

/// Breadth first, by the order in which symbols are declared, without what only a lost shift reaches.
fn in_bisons_order(file: &GrammarFile, table: &LrTable) -> Vec<State> {
    let rank = |label: Label| match label {
        Label::Symbol(symbol) => (symbol.nonterminal().is_some(), file.declared(symbol).rank + 1),
        _ => (false, 0),
    };
    let search = |takes: &dyn Fn(State, Label) -> bool| {
        let (mut order, mut is_seen) = (vec![State::START], vec![false; table.states().len()]);
        let mut next = 0;
        while let Some(&state) = order.get(next) {
            let mut edges =
                Vec::from_iter(table.transitions(state).filter(|it| takes(state, it.0)));
            edges.sort_by_key(|&(label, _)| rank(label));
            let targets = edges.into_iter().map(|(_, to)| to);
            order
                .extend(targets.filter(|to| !std::mem::replace(&mut is_seen[to.0 as usize], true)));
            next += 1;
        }
        (order, is_seen)
    };
    let (_, is_reached) = search(&|state, label| match label {
        Label::Symbol(Symbol::Terminal(id)) => {
            matches!(table.actions(state, id.into()).next(), Some(Action::Shift(_)))
        }
        _ => true,
    });
    let (mut order, _) = search(&|_, _| true);
    order.retain(|&state| state == State::START || is_reached[state.0 as usize]);
    order
}

/// The row's commonest reduction, and of two as common the earlier, unless the row shifts `error`.
fn default_of(row: &[Option<Cell>], file: &GrammarFile) -> Cell {
    let mut rules = Vec::from_iter(row.iter().filter_map(|&cell| match cell? {
        Cell::Reduce(rule) => Some(rule),
        _ => None,
    }));
    rules.sort_unstable();
    let is_consistent =
        row.iter().flatten().count() == rules.len() && rules.first() == rules.last();
    let shifts_error =
        file.error.is_some_and(|id| matches!(row[id.0 as usize], Some(Cell::Shift(_))));
    let has_default = match file.defaults {
        Defaults::Most => !shifts_error,
        Defaults::Consistent => is_consistent,
        Defaults::Accepting => false,
    };
    let commonest = rules.chunk_by(|a, b| a == b).rev().max_by_key(|same| same.len());
    commonest.filter(|_| has_default).map_or(Cell::Error, |same| Cell::Reduce(same[0]))
}
