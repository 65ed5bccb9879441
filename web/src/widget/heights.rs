//! How tall a widget would like to be, in pixels. Panes fill whatever room they get, so this is
//! reckoned from what they show and not measured.

use crate::layout::PaneId::{self, *};
use crate::model::Model;
use protocol::practice::{PROMPT, Task};
use protocol::{Block, Board, Topic, TreeView};

/// A pane's head and foot; the gap after it; and the bar with the page's padding.
const FRAME: u32 = 66;
const GAP: u32 = 8;
const BAR: u32 = 34;
const TABS: u32 = 44;
const LINE: u32 = 21;
const MESSAGES: u32 = 96;
/// Past these, an editor or a picture scrolls.
const MOST_LINES: u32 = 16;
const PICTURE: std::ops::RangeInclusive<u32> = 150..=440;
/// As in the style sheets: where a board's blocks are stacked.
const STACKED_BELOW: u32 = 570;
const CHARACTER: u32 = 8;

#[derive(Default)]
pub struct Heights {
    panes: Vec<(PaneId, u32)>,
    total: u32,
    /// The opening of a document, and the width. While they last it only grows, so that the
    /// host page does not jump at each key.
    since: (u32, u32),
}

impl Heights {
    pub fn follow(&mut self, model: &Model, width: u32) {
        if self.since != (model.opened.number, width) {
            *self = Heights { since: (model.opened.number, width), ..Heights::default() };
        }
        let grown = |(pane, height): (PaneId, u32)| (pane, height.max(self.of(pane)));
        self.panes = wanted(model, width).into_iter().map(grown).collect();
        let sum = |panes: &[PaneId]| -> u32 {
            panes.iter().map(|&it| self.of(it)).filter(|&it| it > 0).map(|it| it + GAP).sum()
        };
        let layout = &model.layout;
        let has_tabs = match model.document.is_regular() {
            true => {
                model.boards.stages.tabs.iter().filter(|it| layout.offers(it.topic)).count() > 1
            }
            false => layout.has_tabs(),
        };
        let tabs = if has_tabs && !model.document.hides_views() { TABS } else { 0 };
        let views = match model.document.hides_views() {
            true => sum(&[Stage]),
            false => sum(&[Tokens, Table, Language, Other, Before, Stage]) + tabs,
        };
        let all = self.panes.iter().map(|it| it.1 + GAP).sum::<u32>() + tabs;
        let editors = all - views - sum(&[ParseTree, Ast]);
        let views = views + sum(&[ParseTree]).max(sum(&[Ast]));
        let panes = if layout.is_narrow { all } else { editors.max(views) };
        let prompt = || 60 + paragraph(model.document.setting(PROMPT), width);
        let prompt = model.document.is_exercise().then(prompt).unwrap_or_default();
        self.total = self.total.max(prompt + panes + BAR);
    }

    /// `None` before the first answer.
    pub fn total(&self) -> Option<u32> {
        (self.total > 0).then_some(self.total)
    }

    /// Shares the room out. In too little, the views give way before the editors.
    pub fn style(&self, model: &Model) -> String {
        let rule = |&(pane, height): &(PaneId, u32)| {
            let shrink = if pane.is_editor() { 1 } else { 6 };
            let (class, height) = match pane {
                ParseTree | Ast if !model.layout.is_narrow => {
                    ("trees".to_owned(), self.of(ParseTree).max(self.of(Ast)))
                }
                _ => (format!("pane.{}", pane.name()), height),
            };
            format!("#app .{class}{{flex:var(--dragged,{height} {shrink} {height}px)}}")
        };
        self.panes.iter().map(rule).collect()
    }

    fn of(&self, pane: PaneId) -> u32 {
        self.panes.iter().find(|it| it.0 == pane).map_or(0, |it| it.1)
    }
}

fn wanted(model: &Model, width: u32) -> Vec<(PaneId, u32)> {
    let Model { document, views, layout, boards, .. } = model;
    let (editors_width, views_width) = match layout.is_narrow {
        true => (width, width),
        false => (editors_width(width), width.saturating_sub(editors_width(width) + GAP)),
    };
    let editor = |text: &str, topic: Topic, has_messages: bool| {
        let columns = (editors_width.saturating_sub(50) / CHARACTER).max(1) as usize;
        let wrapped = |line: &str| line.len().div_ceil(columns).max(1) as u32;
        let lines: u32 = text.split('\n').take(MOST_LINES as usize).map(wrapped).sum();
        let around = rows(&boards.board(topic), editors_width);
        FRAME + 30 + LINE * lines.min(MOST_LINES) + MESSAGES * has_messages as u32 + around
    };
    let source = |topic| {
        let has_messages = views.source.as_ref().is_some_and(|it| !it.messages.first.is_empty());
        editor(&document.source, topic, has_messages)
    };
    let definition = |topic| {
        let text = gallery::grammar_text(&document.definition);
        editor(text, topic, !views.grammar.messages.first.is_empty())
    };
    let board = |topic| {
        let board = boards.board(topic);
        FRAME + 40 * board.steps.is_some() as u32 + rows(&board, views_width).clamp(100, 640)
    };
    let mut panes = Vec::new();
    if document.hides_views() {
        panes.push((Definition, definition(Topic::Definition)));
        if document.task() == Some(Task::TwoTrees) {
            panes.extend([(TestString, source(Topic::Given)), (Stage, board(Topic::Ambiguity))]);
        } else {
            let has_given = !boards.board(Topic::Given).rows.is_empty();
            panes.extend(has_given.then(|| (Before, board(Topic::Given))));
            panes.push((Stage, board(Topic::Worksheet)));
        }
    } else if document.is_regular() {
        panes.push((Definition, definition(Topic::Definition)));
        panes.push((TestString, source(Topic::Run) + if layout.is_narrow { 60 } else { 84 }));
        panes.extend(
            (!layout.is_narrow && layout.offers(Topic::Language)).then_some((Language, 94)),
        );
        panes.extend(match boards.stages.before {
            Some(Topic::Other) => Some((Other, editor(&document.other, Topic::Other, false))),
            before => before.filter(|&it| layout.offers(it)).map(|it| (Before, board(it))),
        });
        panes.push((Stage, board(boards.stages.current)));
    } else {
        let own = |pane| match pane {
            Grammar if boards.lexer.is_some() => {
                definition(Topic::Grammar) + editor(&document.lexer, Topic::Lexer, false)
            }
            Grammar => definition(Topic::Grammar) + LINE,
            Tokens => {
                let count = views.source.as_ref().map_or(0, |it| it.token_count);
                44 + 60 * count.div_ceil((views_width / 64).max(1)).clamp(1, 4)
            }
            ParseTree => FRAME + tree(&views.parse_tree),
            Ast => FRAME + tree(&views.ast) + 36,
            _ => FRAME + 260,
        };
        panes.push((Source, source(Topic::Source)));
        let height = |pane| layout.topic_of(pane).map_or_else(|| own(pane), board);
        panes.extend(layout.views.iter().map(|&pane| (pane, height(pane))));
    }
    panes.retain(|it| layout.shows(it.0));
    panes
}

/// As `.inputs` has it in `page.css`.
fn editors_width(width: u32) -> u32 {
    242 + width * 13 / 100
}

fn rows(board: &Board, width: u32) -> u32 {
    let block = |block: &Block| match block {
        Block::Section(it) => 30 + it.blocks.iter().map(|it| plain(it, width)).sum::<u32>(),
        _ => plain(block, width),
    };
    let row = |row: &Vec<Block>| match width < STACKED_BELOW {
        true => row.iter().map(block).sum(),
        false => row.iter().map(block).max().unwrap_or_default(),
    };
    board.rows.iter().map(row).sum()
}

fn plain(block: &Block, width: u32) -> u32 {
    match block {
        Block::Tree(it) => tree(&it.view),
        Block::Diagram(it) => picture(it.view.height) + 60 * it.new_state.is_some() as u32,
        Block::Grid(it) => list(it.row_count as usize, 26),
        Block::Listing(it) => list(it.text.lines().count(), 19),
        Block::Worksheet(it) => list(it.rows.len() + 3, 30),
        Block::Tests(it) => list(it.len() + 2, 30),
        Block::Paragraph(words, _) | Block::Nothing(words) => paragraph(words, width),
        Block::Controls(it) if it.is_empty() => 0,
        _ => 44,
    }
}

fn list(count: usize, each: u32) -> u32 {
    20 + each * count.min(MOST_LINES as usize) as u32
}

fn paragraph(words: &str, width: u32) -> u32 {
    list(words.len().div_ceil((width / 7).max(1) as usize), 18)
}

fn tree(view: &TreeView) -> u32 {
    picture(view.height) + 30 * view.repaired.is_some() as u32
}

fn picture(height: i32) -> u32 {
    (height.max(0) as u32 + 50).clamp(*PICTURE.start(), *PICTURE.end())
}
