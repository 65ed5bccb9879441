//! The views of the first screen, which are not boards.

use super::blocks::{of_diagram, of_grid, of_tree, table, too_many_cells};
use super::walk;
use crate::Engine;
use crate::board::automaton::Exhibit;
use crate::board::{Desk, Layouts, Light};
use crate::focus::Focus;
use crate::language_boards::which_tree;
use crate::table::flex::Walked;
use automata::Automaton;
use export::Figure;
use protocol::{Block, Content, Document, Reply, Request, TokenChip, Topic, TreeView};

pub const TOKEN_HEADINGS: [&str; 4] = ["token", "text", "line", "column"];

pub fn figures(
    content: Content,
    views: Reply,
    engine: &mut Engine,
    flex: Option<Walked>,
    document: &Document,
    request: &Request,
) -> Option<Vec<Figure>> {
    let reading = engine.reading.as_ref()?;
    let tree = |title: &str, view: Option<TreeView>| {
        let mut figure = of_tree(title.to_owned(), view.filter(|view| !view.nodes.is_empty())?);
        figure.notes.extend(which_tree(reading));
        Some(vec![figure])
    };
    match content {
        Content::ParseTree => tree("Parse tree", views.parse_tree),
        Content::Ast => tree("AST", views.ast),
        Content::Tokens => {
            let view = views.tokens.filter(|view| !view.chips.is_empty())?;
            let row = |TokenChip { kind, span, position, .. }: TokenChip| {
                let text = span.of(&reading.source);
                let text =
                    if text.trim().is_empty() { text.replace(' ', "␣") } else { text.to_owned() };
                vec![kind, text, position.line.to_string(), position.column.to_string()]
            };
            let figure =
                table("Tokens", &TOKEN_HEADINGS, view.chips.into_iter().map(row).collect());
            Some(vec![Figure { refusal: (view.later > 0).then(too_many_cells), ..figure }])
        }
        _ => {
            let notes = views.table.filter(|view| !view.rows.is_empty())?.notes;
            let spot = &Focus::new(reading, request, true).selected;
            let is_whole = request.table?.is_whole_scanner;
            let (dfa, token) = flex.unwrap_or_else(|| {
                let (dfa, _, token) = engine.tables.chosen(reading, spot, is_whole);
                (dfa, token)
            });
            let text = token.map(|token| token.span.of(&reading.source));
            Some(of_token_table(dfa.as_ref().ok()?, &notes, text, document))
        }
    }
}

/// A diagram, a table, and the walk of `text` through them. Of the document, only settings count.
pub fn of_token_table(
    automaton: &dyn Automaton,
    notes: &[String],
    text: Option<&str>,
    document: &Document,
) -> Vec<Figure> {
    let (request, wanted) = super::asking(Content::Table, &Request::default(), &Default::default());
    let desk = Desk { document, request: &request, wanted: &wanted, layouts: &Layouts::default() };
    let light = Light::default();
    let exhibit = Exhibit::new(Topic::Minimal, automaton, &light);
    let mut figures = vec![of_diagram("DFA diagram".to_owned(), exhibit.diagram(desk))];
    let walk = text.and_then(|text| walk::of_run(automaton, text, desk));
    for block in [exhibit.table(desk)].into_iter().chain(walk) {
        if let Block::Grid(grid) = block {
            figures.push(of_grid(grid));
        }
    }
    figures.iter_mut().for_each(|figure| figure.notes = notes.to_vec());
    figures
}
