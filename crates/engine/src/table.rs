//! The transition table of the selected token or of the whole scanner.

mod diagram;
mod differences;
pub mod flex;
pub mod recognizer;
mod sentence;
#[cfg(test)]
mod tests;
mod walk;

use crate::focus::{Focus, Spot, Uses};
use crate::reading::Reading;
use automata::{NamedDfa, State};
use base::syntax::{Category, SymbolId, Token, Vocabulary};
use base::{Diagnostic, Span};
use diagram::Diagrams;
use languages::Language;
use protocol::{
    DiagramView, Differences, Named, Reply, Request, TableRequest, TableRow, TableView, Target,
    WalkView,
};
use render::table::Table;
use std::rc::Rc;
use walk::Walk;

/// Rows sent on each side of those in sight, so that scrolling shows no gap.
const SPARE_ROWS: u32 = 3;

/// The tables of one language. Each is derived when it is first shown.
#[derive(Default)]
pub struct Tables {
    language: Option<Rc<dyn Language>>,
    derived: Vec<Derived>,
    /// Of the present source.
    differences: Option<Differences>,
}

struct Derived {
    /// `None` for the whole scanner.
    subject: Option<SymbolId>,
    automaton: Result<NamedDfa, Diagnostic>,
    diagrams: Diagrams,
}

impl Tables {
    /// To be called when the source or the language changes.
    pub fn revise(&mut self, language: Option<Rc<dyn Language>>) {
        let both = self.language.as_ref().zip(language.as_ref());
        if !both.is_some_and(|(old, new)| Rc::ptr_eq(old, new)) {
            self.derived.clear();
        }
        (self.language, self.differences) = (language, None);
    }

    /// The table's parts of a reply.
    pub fn views(&mut self, reading: &Reading, focus: &Focus<'_>, request: &Request) -> Reply {
        let Some(wanted) = request.table else { return Reply::default() };
        let (spot, caret, wanted) = followed(focus, request, wanted);
        let (subject, token) = subject_and_token(reading, spot, wanted.is_whole_scanner);

        let names = Names { vocabulary: reading.vocabulary() };
        let mut view =
            TableView { subject: subject.map(|it| names.of(it)), ..TableView::default() };
        let Derived { automaton, diagrams, .. } = derive(&mut self.derived, reading, subject);
        let automaton = match automaton {
            Ok(automaton) => &*automaton,
            Err(why) => {
                view.notes = crate::messages::sentences(why);
                return reply(view, DiagramView::default(), WalkView::default());
            }
        };
        let is_scanner = subject.is_none();
        if is_scanner {
            let find = || differences::find(automaton, reading);
            view.differences = self.differences.get_or_insert_with(find).clone();
        }

        let walk = token.map(|token| Walk::new(automaton, reading, token, is_scanner));
        let (shown, visited) = match walk {
            Some(walk) => {
                let step = walk.step(wanted, caret);
                (walk.view(step), walk.states_near(step))
            }
            None => (WalkView { sentence: sentence::idle(&view), ..WalkView::default() }, vec![]),
        };
        fill(&mut view, automaton, names, wanted, shown.cell.map_or(0, |(row, _)| row));
        let diagram = diagrams.fitting(automaton, is_scanner, visited, wanted.room);
        reply(view, diagram, shown)
    }

    /// A token's table, or the whole scanner's.
    pub fn of(
        &mut self,
        reading: &Reading,
        token: Option<SymbolId>,
    ) -> &Result<NamedDfa, Diagnostic> {
        &derive(&mut self.derived, reading, token).automaton
    }

    /// The table that a spot calls for, the token that it is the table of, and the token to walk.
    pub fn chosen(
        &mut self,
        reading: &Reading,
        spot: &Spot,
        is_whole_scanner: bool,
    ) -> (&Result<NamedDfa, Diagnostic>, Option<SymbolId>, Option<Token>) {
        let (subject, token) = subject_and_token(reading, spot, is_whole_scanner);
        (self.of(reading, subject), subject, token)
    }
}

/// The spot that the table is for, the caret in it, and how much of what was wanted holds there.
fn followed<'a>(
    focus: &'a Focus<'_>,
    request: &Request,
    wanted: TableRequest,
) -> (&'a Spot, Option<u32>, TableRequest) {
    // The table's own names point into the grammar, and must stay under the pointer.
    let hovered = request.hover.filter(|hover| {
        !matches!(hover, Target::Grammar(_)) && focus.lit.token != focus.selected.token
    });
    let (spot, target, wanted) = match hovered {
        Some(hover) => (&focus.lit, hover, TableRequest { step: None, top_row: None, ..wanted }),
        None => (&focus.selected, request.selection, wanted),
    };
    let caret = match target {
        Target::Source(span) if span.is_empty() => Some(span.start),
        _ => None,
    };
    (spot, caret, wanted)
}

fn subject_and_token(
    reading: &Reading,
    spot: &Spot,
    is_whole_scanner: bool,
) -> (Option<SymbolId>, Option<Token>) {
    let subject = subject(reading, spot).filter(|_| !is_whole_scanner);
    (subject, spot.token.filter(|token| subject.is_none_or(|it| it == token.symbol)))
}

fn reply(table: TableView, diagram: DiagramView, walk: WalkView) -> Reply {
    Reply { table: Some(table), diagram: Some(diagram), walk: Some(walk), ..Reply::default() }
}

/// The rule chosen in the grammar, if it is a token or a part of one; else the selected token's.
fn subject(reading: &Reading, spot: &Spot) -> Option<SymbolId> {
    let chosen = spot.uses.map(|uses| match uses {
        Uses::Site(site) => reading.vocabulary().site(site).symbol,
        Uses::Symbol(symbol) => symbol,
    });
    let chosen = chosen.filter(|&symbol| {
        let symbol = &reading.vocabulary()[symbol];
        symbol.category().is_some() || (spot.token.is_none() && symbol.definition.is_some())
    });
    let symbol = chosen.or(spot.token.map(|token| token.symbol))?;
    (reading.vocabulary()[symbol].category() != Some(Category::Unknown)).then_some(symbol)
}

fn derive<'a>(
    derived: &'a mut Vec<Derived>,
    reading: &Reading,
    subject: Option<SymbolId>,
) -> &'a mut Derived {
    let place = derived.iter().position(|known| known.subject == subject).unwrap_or_else(|| {
        let automaton = match subject {
            Some(symbol) => reading.language.token_table(symbol),
            None => reading.language.scanner_table(),
        };
        derived.push(Derived { subject, automaton, diagrams: Diagrams::default() });
        derived.len() - 1
    });
    &mut derived[place]
}

fn fill(view: &mut TableView, automaton: &NamedDfa, names: Names, wanted: TableRequest, lit: u32) {
    let (count, in_sight) = (automaton.dfa.state_count() as u32, wanted.rows_in_sight.max(1));
    let following = if lit < in_sight { 0 } else { lit - in_sight / 2 };
    view.top_row = wanted.top_row.unwrap_or(following).min(count.saturating_sub(in_sight));
    view.first_row = view.top_row.saturating_sub(SPARE_ROWS);
    view.state_count = count;
    view.notes.clone_from(&automaton.notes);

    let columns = automaton.columns.iter();
    view.columns = columns.map(|it| (names.called(&it.heading), it.members())).collect();
    let states = view.first_row..(view.top_row + in_sight + SPARE_ROWS).min(count);
    let row = |mut cells: Vec<String>| TableRow {
        accepts: (cells.pop_if(|_| !automaton.tokens.is_empty()))
            .filter(|token| !token.is_empty())
            .map(|token| names.called(&token)),
        state: cells.remove(0),
        moves: cells,
    };
    view.rows =
        Table::of_transitions(automaton, states.map(State)).rows.into_iter().map(row).collect();
}

/// Links the names in a table to the grammar.
#[derive(Clone, Copy)]
struct Names<'a> {
    vocabulary: &'a Vocabulary,
}

impl Names<'_> {
    fn of(self, id: SymbolId) -> Named {
        let symbol = &self.vocabulary[id];
        let mut uses = self.vocabulary.sites.iter().filter(|site| site.symbol == id);
        let place: Option<Span> = symbol.definition.or_else(|| uses.find_map(|site| site.span));
        Named {
            name: symbol.name.clone(),
            category: symbol.category(),
            target: place.map(Target::Grammar),
        }
    }

    fn called(self, name: &str) -> Named {
        let unlinked = || Named { name: name.to_owned(), ..Named::default() };
        // A rule that is also a kind of comment has two symbols, and the later is the token.
        let found = self.vocabulary.symbols.iter().rposition(|symbol| symbol.name == name);
        found.map_or_else(unlinked, |index| self.of(SymbolId(index as u16)))
    }
}
