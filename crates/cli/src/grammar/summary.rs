//! The verdict, and in JSON the sets too.

use super::Study;
use super::job::MethodName;
use crate::report::Stop;
use analysis::{Lookahead, Method, Standing, wording};
use base::words::counted;
use base::{Diagnostic, Severity};
use cfg::NonterminalId;
use clap::ValueEnum;
use render::table::Table;
use serde::Serializer;
use serde_json::json;
use std::io;

impl Study<'_> {
    pub fn summary(&mut self) -> Result<(), Stop> {
        let (analysis, grammar) = (self.analysis, self.analysis.grammar());
        if self.is_json() {
            self.symbols_and_sets()?;
        }
        for &name in MethodName::value_variants() {
            let method = Method::from(name);
            let standing = analysis.standing(method).map_err(|why| {
                // The verdict of the other methods stands.
                let limit = why.diagnostic(&format!("the {} table", method.name()));
                self.report.add(self.text, &[Diagnostic { severity: Severity::Warning, ..limit }]);
            });
            let fields =
                standing.ok().map(|Standing { states, conflicts, settled }| match states {
                    Some(states) => {
                        json!({ "states": states, "conflicts": conflicts, "settled": settled })
                    }
                    None => json!({ "conflicts": conflicts }),
                });
            let field = name.to_possible_value().unwrap_or_default();
            self.report.field_if_json(field.get_name(), &fields)?;
        }
        let verdict = wording::verdict(analysis);
        let tables = self.language.generated().map(|it| &it.tables);
        if let Some((states, totals)) = tables.map(|it| (it.state_count(), it.totals())) {
            let fields = json!({ "states": states, "shift_reduce": totals.shift_reduce, "reduce_reduce": totals.reduce_reduce });
            self.report.field_if_json("bison", &fields)?;
            self.report.paragraph(&format!(
                "Bison reports {}, with {}.",
                counted(states, "state"),
                totals.wording()
            ))?;
        }
        if self.is_json() {
            return Ok(self.report.field("verdict", &verdict)?);
        }
        let size = format!(
            "{}, {} and {}.",
            counted(grammar.rules().len(), "rule"),
            counted(grammar.nonterminals().len(), "nonterminal"),
            counted(grammar.terminals().len(), "terminal"),
        );
        let typed = analysis::typed_augmenting_rule(
            analysis.grammar(),
            self.language.definition().has_end_marker,
        );
        let twice =
            typed.map(|it| wording::augmented_twice(analysis, it) + " For those, leave it out.");
        self.report.paragraph(
            &[vec![size], wording::findings(analysis), Vec::from_iter(twice)].concat().join("\n"),
        )?;
        self.report.paragraph(&Table::of_verdict(analysis).text())?;
        Ok(self.report.paragraph(&verdict)?)
    }

    fn symbols_and_sets(&mut self) -> Result<(), Stop> {
        let (analysis, grammar) = (self.analysis, self.analysis.grammar());
        let sets = self.within_limits("finding FIRST and FOLLOW", analysis.sets())?;
        let nullable = grammar.nonterminal_ids().filter(|&id| sets.is_nullable(id));
        for (field, ids) in [
            ("nonterminals", grammar.nonterminal_ids().collect()),
            ("nullable", nullable.collect()),
            ("unreachable", cfg::unreachable(grammar)),
            ("unproductive", cfg::unproductive(grammar)),
            ("left_recursive", sets.left_recursive(grammar)),
        ] {
            self.report.field(field, &Vec::from_iter(ids.iter().map(|&id| &grammar[id].name)))?;
        }
        let error = self.language.generated().and_then(|it| it.file.error);
        let terminals = grammar.terminal_ids().filter(|&id| Some(id) != error);
        self.report.field("terminals", &Vec::from_iter(terminals.map(|id| &grammar[id].name)))?;
        self.report.field("productions", &grammar.rules().len())?;
        let names =
            |members: Vec<Lookahead>| members.into_iter().map(|it| analysis.lookahead_name(it));
        self.by_nonterminal("first", |id| {
            names(sets.first(id)).chain(sets.is_nullable(id).then_some("ε")).collect()
        })?;
        Ok(self.by_nonterminal("follow", |id| names(sets.follow(id)).collect())?)
    }

    fn by_nonterminal<'n>(
        &mut self,
        field: &str,
        set: impl Fn(NonterminalId) -> Vec<&'n str>,
    ) -> io::Result<()> {
        let grammar = self.analysis.grammar();
        self.report.key(field)?;
        let entries = grammar.nonterminal_ids().map(|id| (&grammar[id].name, set(id)));
        Ok(serde_json::Serializer::new(&mut self.report.out).collect_map(entries)?)
    }
}
