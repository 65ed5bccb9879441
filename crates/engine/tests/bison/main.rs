//! A Bison grammar and a Flex lexer in every view.

mod actions;
mod lexer;
mod views;

use base::Span;
use engine::WholeEngine;
use protocol::*;

/// As much of the page as these tests need.
struct Page {
    engine: WholeEngine,
    document: Document,
    request: Request,
    wanted: BoardsRequest,
    views: Reply,
    boards: Vec<Board>,
    reply: BoardsReply,
}

impl Page {
    fn new(grammar: &str, lexer: &str, source: &str) -> Page {
        let definition = Definition::Grammar(grammar.to_owned());
        let (lexer, source) = (lexer.to_owned(), source.to_owned());
        Page::of(Document { definition, lexer, source, ..Document::default() })
    }

    fn example(name: &str) -> Page {
        Page::of(gallery::EXAMPLES.iter().find(|it| it.name == name).unwrap().document())
    }

    fn of(document: Document) -> Page {
        let everything = Span::new(0, u32::MAX);
        let request = Request {
            revision: Some(Revision { document: document.clone(), last_good: None }),
            source_window: everything,
            grammar_window: everything,
            tokens: Some(TokensRequest { page_size: 100, ..TokensRequest::default() }),
            parse_tree: Some(TreeRequest::default()),
            ast: Some(TreeRequest::default()),
            table: Some(TableRequest { rows_in_sight: 50, room: (500, 500), ..Default::default() }),
            ..Request::default()
        };
        let shown = vec![Topic::Grammar, Topic::Lexer];
        let wanted = BoardsRequest { shown, lexer_window: everything, ..BoardsRequest::default() };
        let (engine, views, boards, reply) = Default::default();
        let mut page = Page { engine, document, request, wanted, views, boards, reply };
        page.ask();
        page
    }

    fn ask(&mut self) -> &mut Page {
        let (new, mut reply) = self.engine.answer(self.request.clone(), &self.wanted);
        (self.request.revision, self.wanted.errand) = (None, None);
        let old = std::mem::take(&mut self.views);
        self.views = Reply {
            source: new.source.or(old.source),
            source_marks: new.source_marks.or(old.source_marks),
            grammar: new.grammar.or(old.grammar),
            grammar_marks: new.grammar_marks.or(old.grammar_marks),
            tokens: new.tokens.or(old.tokens),
            parse_tree: new.parse_tree.or(old.parse_tree),
            ast: new.ast.or(old.ast),
            table: new.table.or(old.table),
            walk: new.walk.or(old.walk),
            ..old
        };
        self.boards.splice(..0, reply.boards.drain(..));
        self.reply = reply;
        if self.reply.is_unfinished { self.ask() } else { self }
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

    fn show(&mut self, topic: Topic) -> &mut Page {
        self.wanted.shown = vec![topic, Topic::Grammar, Topic::Lexer];
        self.ask()
    }

    fn step(&mut self, step: u32) -> &mut Page {
        let topic = self.wanted.shown[0];
        (self.wanted.step, self.request.selection) = (Some((topic, step)), topic.part(Item::Step));
        self.ask()
    }

    fn content(&self, text: Text) -> &str {
        match text {
            Text::Source => &self.document.source,
            Text::Lexer => &self.document.lexer,
            _ => gallery::grammar_text(&self.document.definition),
        }
    }

    /// Selects the first place that has these words.
    fn select(&mut self, text: Text, words: &str) -> &mut Page {
        let start = self.content(text).find(words).unwrap();
        self.request.selection = text.target((start..start + words.len()).into()).unwrap();
        self.wanted.step = None;
        self.ask()
    }

    fn lit(&self, text: Text) -> Vec<&str> {
        let marks = match text {
            Text::Source => self.views.source_marks.as_ref(),
            Text::Lexer => self.reply.lexer.as_ref().map(|it| &it.0),
            _ => self.views.grammar_marks.as_ref(),
        };
        marks.unwrap().lit.iter().map(|span| span.of(self.content(text))).collect()
    }

    fn run(&mut self, errand: Errand) -> Vec<Effect> {
        self.wanted.errand = Some((0, errand));
        self.ask().reply.outcome.take().unwrap().unwrap()
    }

    fn verdict(&self) -> Verdict {
        self.views.source.as_ref().unwrap().verdict
    }

    fn kinds(&self) -> Vec<&str> {
        self.views.tokens.iter().flat_map(|it| &it.chips).map(|it| it.kind.as_str()).collect()
    }

    fn board(&self, topic: Topic) -> &Board {
        self.boards.iter().find(|board| board.topic == topic).unwrap()
    }

    /// Of the view that was shown last.
    fn text(&self) -> String {
        let board = self.board(self.wanted.shown[0]);
        let lines = board.rows.iter().flatten().flat_map(lines).chain([board.sentence.clone()]);
        Vec::from_iter(lines).join("\n")
    }
}

fn lines(block: &Block) -> Vec<String> {
    match block {
        Block::Paragraph(words, _) | Block::Nothing(words) => vec![words.clone()],
        Block::Section(section) => {
            let title = (!section.title.is_empty()).then(|| format!("# {}", section.title));
            title.into_iter().chain(section.blocks.iter().flat_map(lines)).collect()
        }
        Block::Controls(controls) => Vec::from_iter(controls.iter().filter_map(|it| match it {
            Control::Heading(words) | Control::Button { label: words, .. } => Some(words.clone()),
            _ => None,
        })),
        Block::Listing(listing) => listing.text.lines().map(str::to_owned).collect(),
        Block::Chips(chips) => {
            chips.iter().map(|it| format!("{} [{}]", it.text, it.note)).collect()
        }
        Block::Grid(grid) if grid.name != "Reductions" => {
            let line = |row: &Vec<Cell>| Vec::from_iter(row.iter().map(|it| &*it.text)).join(" | ");
            grid.cells.iter().skip(1).map(line).collect()
        }
        Block::Tree(tree) => {
            let mut levels = Vec::<usize>::new();
            Vec::from_iter(tree.view.nodes.iter().map(|node| {
                levels.push(node.parent.map_or(0, |parent| levels[parent as usize] + 1));
                let field = node.field.as_ref().map(|it| format!("{it}: ")).unwrap_or_default();
                format!("{}{field}{}", " ".repeat(levels[levels.len() - 1]), node.title)
            }))
        }
        _ => Vec::new(),
    }
}
