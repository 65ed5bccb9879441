//! The boards on the design of an AST, on a grammar's language, and on a pest parser's steps.

mod attempts;
mod design;
mod language;

use base::Span;
use engine::WholeEngine;
use protocol::*;
use std::fmt::Write;

/// As much of the page as these boards need.
struct Page {
    engine: WholeEngine,
    document: Document,
    request: Request,
    wanted: BoardsRequest,
    board: Board,
    reply: BoardsReply,
    /// What is lit in Source and in Grammar.
    lit: [Vec<Span>; 2],
    slices: u32,
}

impl Page {
    /// `grammar` may be the name of a built-in.
    fn new(topic: Topic, grammar: &str, source: &str) -> Page {
        let everything = Span::new(0, u32::MAX);
        let mut page = Page {
            engine: WholeEngine::default(),
            document: Document::default(),
            request: Request {
                source_window: everything,
                grammar_window: everything,
                ..Request::default()
            },
            wanted: BoardsRequest { shown: vec![topic], ..BoardsRequest::default() },
            board: Board::default(),
            reply: BoardsReply::default(),
            lit: Default::default(),
            slices: 0,
        };
        page.edit(|document| {
            (document.definition, document.source) = (definition(grammar), source.to_owned())
        });
        page
    }

    fn edit(&mut self, change: impl FnOnce(&mut Document)) -> &mut Page {
        let last_good = Some(self.document.definition.clone());
        change(&mut self.document);
        self.request.revision = Some(Revision { document: self.document.clone(), last_good });
        self.ask()
    }

    fn set(&mut self, name: &str, value: &str) -> &mut Page {
        self.edit(|document| document.settings.insert(0, (name.to_owned(), value.to_owned())))
    }

    fn step(&mut self, step: u32) -> &mut Page {
        let topic = self.wanted.shown[0];
        (self.wanted.step, self.request.selection) = (Some((topic, step)), topic.part(Item::Step));
        self.ask()
    }

    fn select(&mut self, target: Target) -> &mut Page {
        self.request.selection = target;
        self.ask()
    }

    fn run(&mut self, errand: Errand) -> Vec<Effect> {
        self.wanted.errand = Some((0, errand));
        self.ask_once();
        let effects = self.reply.outcome.take().unwrap().unwrap();
        self.ask();
        effects
    }

    fn ask(&mut self) -> &mut Page {
        self.slices = 1;
        self.ask_once();
        while self.reply.is_unfinished {
            self.slices += 1;
            self.ask_once();
        }
        self
    }

    fn ask_once(&mut self) {
        let (views, mut reply) = self.engine.answer(self.request.clone(), &self.wanted);
        (self.request.revision, self.wanted.errand) = (None, None);
        for (lit, marks) in self.lit.iter_mut().zip([views.source_marks, views.grammar_marks]) {
            *lit = marks.map_or(lit.clone(), |marks| marks.lit);
        }
        let own = reply.boards.drain(..).find(|board| board.topic == self.wanted.shown[0]);
        (self.board, self.reply) = (own.unwrap_or(self.board.clone()), reply);
    }

    fn lit_source(&self) -> Vec<&str> {
        self.lit[0].iter().map(|span| span.of(&self.document.source)).collect()
    }

    fn text(&self) -> String {
        let mut text = String::new();
        let blocks = self.board.rows.iter().flatten().flat_map(|block| match block {
            Block::Section(section) => &section.blocks,
            _ => std::slice::from_ref(block),
        });
        blocks.for_each(|block| write_block(block, &mut text).unwrap());
        text + &self.board.sentence
    }
}

fn definition(grammar: &str) -> Definition {
    match grammar.contains(' ') {
        true => Definition::Grammar(grammar.to_owned()),
        false => Definition::BuiltIn(grammar.to_owned()),
    }
}

/// Of a listing or a grid, only what is lit.
fn write_block(block: &Block, text: &mut String) -> std::fmt::Result {
    match block {
        Block::Paragraph(words, _) | Block::Nothing(words) => writeln!(text, "{words}"),
        Block::Labelled(name, value) => writeln!(text, "{name}: {value}"),
        Block::Controls(controls) => controls.iter().try_for_each(|control| match control {
            Control::Button { label, effects } => writeln!(text, "[{label}] {effects:?}"),
            _ => Ok(()),
        }),
        Block::Chips(chips) => {
            let chip = |chip: &Chip| {
                format!("{}{}", chip.text, if chip.look == Look::Lit { " ←" } else { "" })
            };
            writeln!(text, "{}", Vec::from_iter(chips.iter().take(8).map(chip)).join(", "))
        }
        Block::Tests(rows) => rows.iter().try_for_each(|TestRow { test, result, look }| {
            writeln!(text, "{look:?} {:?} {result}", test.input)
        }),
        Block::Listing(Listing { text: code, looks, .. }) => looks.iter().try_for_each(|look| {
            writeln!(text, "| {}", code.lines().nth(look.0 as usize).unwrap())
        }),
        Block::Grid(grid) => {
            grid.cells.iter().filter(|row| row[0].look == Look::Lit).try_for_each(|row| {
                writeln!(
                    text,
                    "{}",
                    Vec::from_iter(row.iter().map(|cell| cell.text.as_str())).join(" | ")
                )
            })
        }
        Block::Tree(tree) => {
            let mut levels = Vec::<usize>::new();
            tree.view.nodes.iter().try_for_each(|node| {
                let level = node.parent.map_or(0, |parent| levels[parent as usize] + 1);
                levels.push(level);
                let field = node.field.as_ref().map(|it| format!("{it}: ")).unwrap_or_default();
                let note = node.note.as_ref().map(|it| format!(" [{it}]")).unwrap_or_default();
                let struck =
                    if node.mark == base::syntax::Mark::Skipped { " (struck)" } else { "" };
                let lit = if node.is_lit { " ←" } else { "" };
                writeln!(text, "{}{field}{}{note}{struck}{lit}", " ".repeat(level), node.title)
            })
        }
        _ => panic!("none of these boards has {block:?}"),
    }
}
