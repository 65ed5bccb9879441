use super::Study;
use crate::report::Stop;
use analysis::{LrMethod, Method, State, wording};
use base::words::{list, visible};
use render::parse_tables::SETTLED_MARK;
use render::table::Table;
use serde_json::json;
use std::io::Write;

impl Study<'_> {
    pub fn parse_table(&mut self, method: Method) -> Result<(), Stop> {
        let (analysis, grammar) = (self.analysis, self.analysis.grammar());
        let mut rules = Table::of_rules(analysis, grammar.rule_ids());
        let Method::Lr(lr) = method else {
            let table = self.table_of(method, analysis.ll())?;
            self.check_cells(grammar.nonterminals().len() * grammar.terminals().len())?;
            self.table("rules", &rules)?;
            return Ok(
                self.table("table", &Table::of_ll(analysis, table, grammar.nonterminal_ids()))?
            );
        };
        let table = self.table_of(method, analysis.lr(lr))?;
        self.check_cells(
            table.states().len() * (grammar.terminals().len() + grammar.nonterminals().len()),
        )?;
        rules.rows.insert(0, vec!["0".to_owned(), analysis.augmenting_rule()]);
        self.table("rules", &rules)?;
        self.table("table", &Table::of_lr(analysis, table, table.states()))?;
        let settled = table
            .settled()
            .iter()
            .map(|it| format!("{SETTLED_MARK} {}", wording::settled(analysis, it)));
        Ok(self.lines("settled", &Vec::from_iter(settled))?)
    }

    pub fn item_sets(&mut self, method: Method) -> Result<(), Stop> {
        let analysis = self.analysis;
        let Method::Lr(lr) = method else {
            return Err(Stop::usage(
                "LL(1) has no item sets",
                "name `lr0`, `slr1`, `lalr1` or `lr1`",
            ));
        };
        let table = self.table_of(method, analysis.lr(lr))?;
        let canonical = (lr == LrMethod::Lalr1).then(|| analysis.lr(LrMethod::Lr1).ok()).flatten();
        let merged = canonical.map(|canonical| table.merged_from(canonical));
        let generated = self.language.generated().filter(|_| lr == LrMethod::Lalr1);
        let numbers = generated.map(|it| it.tables.numbers_in(table));
        if self.is_json() {
            self.report.key("item_sets")?;
        }
        for state in table.states() {
            let parts = merged
                .as_ref()
                .map(|it| Vec::from_iter(it[state.0 as usize].iter().map(|it| it.0)));
            let number = numbers.as_ref().and_then(|it| it[state.0 as usize]);
            let edges =
                table.transitions(state).map(|(label, to)| (analysis.label_name(label), to.0));
            if self.is_json() {
                let items = table.item_set(state).into_iter().map(|line| {
                    let lookaheads = Vec::from_iter(line.lookaheads.iter().map(|&it| analysis.lookahead_name(it)));
                    json!({ "item": analysis.item_text(line.item), "kernel": line.is_kernel, "lookaheads": lookaheads })
                });
                write!(self.report.out, "{}", if state == State::START { '[' } else { ',' })?;
                let (items, edges) = (Vec::from_iter(items), Vec::from_iter(edges));
                self.report
                    .value(&json!({ "items": items, "transitions": edges, "lr1_states": parts, "bison_state": number }))?;
                continue;
            }
            let mut text = super::printed(&Table::of_item_set(analysis, table, state));
            let edges =
                Vec::from_iter(edges.map(|(name, to)| format!("on {} to I{to}", visible(name))));
            if !edges.is_empty() {
                text += &format!("Goes {}.\n", list(&edges, "and"));
            }
            text.extend(
                number.map(|it| format!("In Bison's `.output` file, this is state {it}.\n")),
            );
            if let Some(parts) = parts.filter(|parts| parts.len() > 1) {
                let parts = Vec::from_iter(parts.iter().map(u32::to_string));
                text += &format!("Merges the LR(1) states {}.", list(&parts, "and"));
            }
            self.report.paragraph(&text)?;
        }
        if self.is_json() {
            write!(self.report.out, "]")?;
        }
        Ok(())
    }
}
