//! A Flex lexer among the views: its editor, its tables, and what its C code leaves in doubt.

mod board;
mod doubts;

pub use board::condition_choice;

use super::kept::Kept;
use super::link::Link;
use crate::board::Desk;
use crate::focus::{Focus, Spot, Uses};
use crate::grammar::Grammar;
use crate::reading::Reading;
use crate::table::flex::{FlexTables, Scan, Walked};
use crate::table::recognizer::Recognizer;
use crate::{Engine, marks, messages};
use base::{Diagnostic, LineIndex, NodeId, Span};
use flex::{Lexeme, Lexer, RuleId};
use protocol::{BoardsReply, Item, Marks, Messages, Part, Reply, Request, Target, Topic, Verdict};
use std::cell::OnceCell;

/// What the other views take a rule for that matched nothing.
const NOTHING: Target = Target::ParseNode(NodeId(u32::MAX));

#[derive(Default)]
pub struct Scanning {
    /// These two are of the present reading.
    lexemes: OnceCell<Vec<Lexeme>>,
    doubts: OnceCell<doubts::Doubts>,
    tables: Kept<FlexTables>,
}

fn scan<'a>(
    lexemes: &'a OnceCell<Vec<Lexeme>>,
    reading: &'a Reading,
    is_current: bool,
    desk: Desk,
) -> Option<Scan<'a>> {
    let lexer = reading.generated()?.lexer()?;
    // A source that is past a limit has no tokens.
    let scanned = || reading.tokens().first().map(|_| lexer.scan(&reading.source).lexemes);
    let lexemes = lexemes.get_or_init(|| scanned().unwrap_or_default());
    let chosen = rule_at(lexer, desk.request.selection).filter(|_| is_current);
    Some(Scan { reading, lexer, lexemes, chosen })
}

fn place_in_lexer(target: Target) -> Option<u32> {
    match target {
        Target::Part(Part { topic: Topic::Lexer, item: Item::Pair(start, _) }) => Some(start),
        _ => None,
    }
}

/// Rules that are joined by `|` share an action, which goes with the last.
fn rule_at(lexer: &Lexer, target: Target) -> Option<RuleId> {
    let place = Span::at(place_in_lexer(target)?);
    let holds = |&id: &RuleId| lexer[id].pattern.join(lexer[id].action).covers(place);
    lexer.rule_ids().filter(holds).last()
}

/// The rule that matched a token, or all those that return a terminal of the grammar.
fn rules_of(scan: Scan, spot: &Spot) -> Option<Vec<RuleId>> {
    let Scan { reading, lexer, .. } = scan;
    if let Some(Uses::Site(site)) = spot.uses {
        let token = reading.generated()?.token_of(reading.vocabulary().site(site).symbol)?;
        let returns = |&rule: &RuleId| lexer[rule].tokens().any(|it| it == token);
        return Some(lexer.rule_ids().filter(returns).collect());
    }
    let is_rule = |node| reading.syntax().is_some_and(|it| it.symbol(node).category().is_none());
    let token = spot.token.filter(|_| !spot.parse_node.is_some_and(is_rule))?;
    Some(vec![scan.lexeme(token.span)?.rule?])
}

impl Scanning {
    pub fn forget_reading(&mut self) {
        (self.lexemes, self.doubts) = Default::default();
    }

    fn scan<'a>(&'a self, engine: &'a Engine, desk: Desk) -> Option<Scan<'a>> {
        scan(&self.lexemes, engine.reading.as_ref()?, !engine.grammars.is_broken(), desk)
    }

    /// A rule of the lexer lights all that it matched, and the views follow the nearest of those.
    pub fn link(&self, engine: &Engine, desk: Desk, link: &mut Link) {
        let (request, is_current) = (desk.request, !engine.grammars.is_broken());
        let Some(scan) = self.scan(engine, desk).filter(|_| is_current) else { return };
        let matched = |target| {
            let rule = rule_at(scan.lexer, target);
            scan.lexemes
                .iter()
                .filter(move |it| rule.is_some() && it.rule == rule)
                .map(|it| it.span)
        };
        let distance = |span: &Span| span.start.abs_diff(request.caret);
        let nearest = |target| matched(target).min_by_key(distance);
        link.alias(Topic::Lexer, request, |part| {
            let is_seen = |span: &Span| !span.of(&scan.reading.source).trim().is_empty();
            Some(nearest(Target::Part(part)).filter(is_seen).map_or(NOTHING, Target::Source))
        });
        let pointed = request.hover.unwrap_or(request.selection);
        if let Some(first) = nearest(pointed) {
            let drawn = matched(pointed).filter(|&it| marks::overlaps(it, request.source_window));
            let others = drawn.filter(|&it| it != first).take(marks::MARKS);
            link.source = Some([first].into_iter().chain(others).collect());
        }
    }

    /// The engine's views, with what a Bison grammar and its lexer change in them.
    pub fn views(
        &mut self,
        engine: &mut Engine,
        desk: Desk,
        mut request: Request,
        reply: &mut BoardsReply,
    ) -> Reply {
        let table = request.table.take_if(|_| self.scan(engine, desk).is_some());
        let (mut views, is_current) = (engine.views(&request), !engine.grammars.is_broken());
        let mut lit = Vec::new();
        if let Some(reading) = engine.reading.as_ref().filter(|it| it.generated().is_some()) {
            let focus = Focus::new(reading, &request, is_current);
            let scan = scan(&self.lexemes, reading, is_current, desk);
            if let Some((scan, wanted)) = scan.zip(table) {
                let tables = self.tables.get(&reading.language, FlexTables::default);
                let Reply { table, diagram, walk, .. } =
                    tables.views(scan, &focus, (&request, wanted), desk);
                views = Reply { table, diagram, walk, ..views };
            }
            if is_current {
                lit = scan.map_or(lit, |scan| lit_in_lexer(scan, &focus.lit, desk.request));
                light_alternative(reading, &focus.lit, &mut views);
            }
            self.doubts.get_or_init(|| doubts::Doubts::of(reading, scan)).mark(scan, &mut views);
            let is_scanned = reading.generated().is_some_and(|it| it.is_lexer_alone)
                && reading.diagnostics().all(|it| it.severity != base::Severity::Limit);
            views
                .source
                .iter_mut()
                .filter(|_| is_scanned)
                .for_each(|it| it.verdict = Verdict::Scanned);
        }
        reply.lexer = engine.grammars.shown().and_then(|grammar| editor(grammar, lit, desk));
        views
    }

    /// That of the last answer. `None` without a Flex lexer.
    pub fn table(&mut self, engine: &Engine) -> Option<Walked<'_>> {
        self.tables.get(&engine.reading.as_ref()?.language, FlexTables::default).latest()
    }

    /// `None` without a Flex lexer.
    pub fn recognizer<'a>(
        &'a mut self,
        reading: &'a Reading,
        is_current: bool,
        desk: Desk<'a>,
        link: &Link,
    ) -> Option<Recognizer<'a>> {
        let scan = scan(&self.lexemes, reading, is_current, desk)?;
        let focus = Focus::new(reading, &link.request(desk.request), is_current);
        let tables = self.tables.get(&reading.language, FlexTables::default);
        Some(tables.recognizer(scan, &focus.selected, desk))
    }
}

fn lit_in_lexer(scan: Scan, spot: &Spot, request: &Request) -> Vec<Span> {
    let pointed = rule_at(scan.lexer, request.hover.unwrap_or(request.selection));
    let rules = pointed.map(|rule| vec![rule]).or_else(|| rules_of(scan, spot));
    rules.into_iter().flatten().map(|rule| scan.lexer[rule].pattern).collect()
}

/// With actions between them, the alternatives of a nonterminal are far from its name.
fn light_alternative(reading: &Reading, spot: &Spot, views: &mut Reply) -> Option<()> {
    let (language, node) =
        (reading.context_free()?, spot.parse_node.filter(|_| spot.uses.is_none())?);
    let span = language.grammar()[language.rule_at(reading.parse()?, node)?].span;
    let marks = views.grammar_marks.as_mut().filter(|_| !span.is_empty())?;
    marks.lit.truncate(1);
    marks.lit.push(span);
    marks.reveal = marks.reveal.and(Some(span.start));
    Some(())
}

fn editor(grammar: &Grammar, lit: Vec<Span>, desk: Desk) -> Option<(Marks, Messages)> {
    let (file, window) = (grammar.lexer_file()?, desk.wanted.lexer_window);
    let joint: &[Diagnostic] = grammar.generated().map_or(&[], |it| &it.lexer_warnings);
    let diagnostics = || file.diagnostics.iter().chain(joint);
    let targets = [Some(desk.request.selection), desk.request.hover];
    let is_in_use = targets.into_iter().flatten().any(|it| place_in_lexer(it).is_some());
    let drawn = file.colours.iter().copied().filter(|it| marks::overlaps(it.0, window));
    let marks = Marks {
        colours: marks::colours(drawn),
        underlines: marks::underlines(diagnostics(), window),
        reveal: lit.first().filter(|_| !is_in_use).map(|span| span.start),
        verdicts: Vec::new(),
        lit,
    };
    Some((marks, messages::first(diagnostics(), &file.text, &LineIndex::new(&file.text))))
}
