use super::Tables;
use super::chart::Chart;
use crate::forest::graph::Graph;
use crate::plain::stand_in;
use crate::{NonterminalId, RuleId, Symbol, TerminalId};
use base::{Budget, OverBudget};

/// Takes an input token by token. What it holds is always the start of some sentence, if the
/// language has one. A token that passes the budget is not taken.
#[derive(Clone, Debug)]
pub struct Recognizer<'a> {
    chart: Chart<'a>,
}

/// What can come after a valid prefix.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Expected {
    /// In the grammar's order.
    pub terminals: Vec<TerminalId>,
    pub end: bool,
}

impl<'a> Recognizer<'a> {
    pub(crate) fn new(tables: &'a Tables) -> Recognizer<'a> {
        Recognizer { chart: Chart::new(tables) }
    }

    /// How many tokens it holds.
    pub fn position(&self) -> usize {
        self.chart.position()
    }

    /// Takes `symbol` if it can come next, and says whether it did.
    pub fn feed(&mut self, symbol: Symbol, budget: &mut Budget) -> Result<bool, OverBudget> {
        let end = self.chart.tables.plain.end;
        if symbol.terminal().is_some_and(|id| id >= end) {
            return Ok(false);
        }
        self.scan(stand_in(end, symbol), budget)
    }

    /// Takes symbols until one cannot come next, and says whether it took them all.
    pub fn feed_all(
        &mut self,
        symbols: &[Symbol],
        budget: &mut Budget,
    ) -> Result<bool, OverBudget> {
        for &symbol in symbols {
            if !self.feed(symbol, budget)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn scan(&mut self, terminal: TerminalId, budget: &mut Budget) -> Result<bool, OverBudget> {
        let Some(filter) = self.chart.tables.lookahead.filter(terminal) else { return Ok(false) };
        let position = self.position();
        let fits =
            self.chart.advance(Some(filter), budget).map(|()| !self.chart.kernel().is_empty());
        if fits != Ok(true) {
            self.roll_back(position);
        }
        fits
    }

    /// Keeps only the first `position` tokens.
    pub fn roll_back(&mut self, position: usize) {
        self.chart.roll_back(position.min(self.position()));
    }

    /// Whether the tokens so far are a sentence.
    pub fn accepts(&mut self, budget: &mut Budget) -> Result<bool, OverBudget> {
        let position = self.position();
        let accepts = self.scan(self.chart.tables.plain.end, budget);
        self.roll_back(position);
        accepts
    }

    pub fn expected(&mut self, budget: &mut Budget) -> Result<Expected, OverBudget> {
        let (tables, position) = (self.chart.tables, self.position());
        let closed = self.chart.advance(None, budget);
        let items = self.chart.kernel().iter();
        let mut terminals: Vec<TerminalId> =
            items.filter_map(|item| tables.slot(item.slot).next?.terminal()).collect();
        self.roll_back(position);
        closed?;
        let end = terminals.contains(&tables.plain.end);
        terminals.retain(|&id| id < tables.plain.end);
        terminals.sort_unstable();
        terminals.dedup();
        Ok(Expected { terminals, end })
    }

    /// The fewest terminals that make the tokens so far a sentence. There are none only if the
    /// language is empty.
    pub fn shortest_completion(
        &self,
        budget: &mut Budget,
    ) -> Result<Option<Vec<TerminalId>>, OverBudget> {
        self.chart.shortest_completion(budget)
    }

    /// The same for a recognizer of sentential forms, which may finish with nonterminals.
    pub fn shortest_ending(&self, budget: &mut Budget) -> Result<Option<Vec<Symbol>>, OverBudget> {
        let first_stand_in = self.chart.tables.plain.end.0 + 1;
        let symbol = |id: TerminalId| match id.0.checked_sub(first_stand_in) {
            Some(index) => Symbol::Nonterminal(NonterminalId(index)),
            None => Symbol::Terminal(id),
        };
        Ok(self.shortest_completion(budget)?.map(|ids| ids.into_iter().map(symbol).collect()))
    }

    /// One rule of each nonterminal that can start here.
    pub fn predicted(&mut self, budget: &mut Budget) -> Result<Vec<RuleId>, OverBudget> {
        let (plain, position) = (&self.chart.tables.plain, self.position());
        let closed = self.chart.advance(None, budget);
        let set = self.chart.sets[position].predicted;
        self.roll_back(position);
        closed?;
        let source = |left: usize| {
            let rules = plain.grammar.rules_of(NonterminalId(left as u32));
            rules.iter().find_map(|rule| plain.sources[rule.0 as usize])
        };
        Ok(self.chart.predictions.get(set).ones().filter_map(source).collect())
    }

    /// Gives up the forest and its root, if the tokens are a sentence.
    pub(crate) fn finish(
        &mut self,
        budget: &mut Budget,
    ) -> Result<Option<(Graph, u32)>, OverBudget> {
        if !self.scan(self.chart.tables.plain.end, budget)? {
            return Ok(None);
        }
        let root = self.chart.kernel()[0].node;
        self.chart.write_out_chains(root, budget)?;
        Ok(Some((std::mem::take(&mut self.chart.graph), root)))
    }
}
