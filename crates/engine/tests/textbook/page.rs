//! Stands in for the page, and puts what it would draw into words.

use base::Span;
use engine::WholeEngine;
use protocol::*;

/// What the page does with the engine's answers, for one board.
pub struct Page {
    engine: WholeEngine,
    pub document: Document,
    last_good: Option<Definition>,
    pub request: Request,
    pub wanted: BoardsRequest,
    pub views: Reply,
    pub board: Board,
}

impl Page {
    pub fn new(grammar: &str, source: &str, topic: Topic) -> Page {
        let definition = Definition::Grammar(grammar.to_owned());
        let everything = Span::new(0, u32::MAX);
        let mut page = Page {
            engine: WholeEngine::default(),
            document: Document { definition, source: source.to_owned(), ..Document::default() },
            last_good: None,
            request: Request {
                source_window: everything,
                grammar_window: everything,
                parse_tree: Some(TreeRequest::default()),
                ast: Some(TreeRequest::default()),
                ..Request::default()
            },
            wanted: BoardsRequest { shown: vec![topic], ..BoardsRequest::default() },
            views: Reply::default(),
            board: Board::default(),
        };
        page.ask();
        page
    }

    /// Whether there is more to come.
    pub fn ask(&mut self) -> bool {
        let revision =
            Revision { document: self.document.clone(), last_good: self.last_good.clone() };
        let request = Request { revision: Some(revision), ..self.request.clone() };
        let (new, reply) = self.engine.answer(request, &self.wanted);
        let old = std::mem::take(&mut self.views);
        self.views = Reply {
            source: new.source.or(old.source),
            source_marks: new.source_marks.or(old.source_marks),
            grammar: new.grammar.or(old.grammar),
            grammar_marks: new.grammar_marks.or(old.grammar_marks),
            parse_tree: new.parse_tree.or(old.parse_tree),
            ast: new.ast.or(old.ast),
            ..new
        };
        if !self.views.grammar.as_ref().unwrap().is_broken {
            self.last_good = Some(self.document.definition.clone());
        }
        let own = reply.boards.into_iter().find(|board| board.topic == self.wanted.shown[0]);
        self.board = own.unwrap_or(self.board.clone());
        self.wanted.errand = None;
        if !reply.effects.is_empty() {
            self.carry_out(reply.effects);
        }
        reply.is_unfinished
    }

    pub fn carry_out(&mut self, effects: Vec<Effect>) {
        for effect in effects {
            match effect {
                Effect::Set(name, value) => {
                    self.document.settings.retain(|known| known.0 != name);
                    self.document.settings.push((name, value));
                }
                Effect::Select(target) => self.request.selection = target,
                Effect::Edit(Text::Source, fix) => {
                    self.document.source.replace_range(fix.span.range(), &fix.text)
                }
                Effect::Ask(errand) => self.wanted.errand = Some((0, errand)),
                Effect::Open(document) => self.document = *document,
                other => panic!("{other:?}"),
            }
        }
        self.ask();
    }

    pub fn blocks(&self) -> impl Iterator<Item = &Block> {
        self.board.rows.iter().flatten().flat_map(|block| match block {
            Block::Section(section) => &section.blocks[..],
            block => std::slice::from_ref(block),
        })
    }

    pub fn buttons(&self) -> Vec<(String, Vec<Effect>)> {
        let of_control = |control: &Control| match control.clone() {
            Control::Button { label, effects } => vec![(label, effects)],
            Control::Tabs { tabs, .. } => tabs,
            Control::Choice { choices, .. } => {
                choices.into_iter().map(|it| (it.0, vec![it.1])).collect()
            }
            _ => Vec::new(),
        };
        let of_block = |block: &Block| match block {
            Block::Controls(controls) => controls.iter().flat_map(of_control).collect(),
            Block::Line(pieces) => {
                pieces.iter().map(|it| (it.text.clone(), it.effects.clone())).collect()
            }
            _ => Vec::new(),
        };
        let around = self.board.tools.iter().chain(&self.board.options).flat_map(of_control);
        self.blocks().flat_map(of_block).chain(around).filter(|it| !it.1.is_empty()).collect()
    }

    pub fn press(&mut self, label: &str) -> &mut Page {
        let found = self.buttons().into_iter().find(|button| button.0 == label);
        self.carry_out(found.unwrap_or_else(|| panic!("no {label} in {}", self.text())).1);
        self
    }

    pub fn edit_grammar(&mut self, text: &str) -> &mut Page {
        self.document.definition = Definition::Grammar(text.to_owned());
        self.ask();
        self
    }

    pub fn search(&mut self) -> String {
        self.press("Is this grammar ambiguous?");
        while self.ask() {}
        describe(&self.board.rows[0][1])
    }

    pub fn status(&self) -> &str {
        &self.board.status.as_ref().unwrap().0
    }

    pub fn text(&self) -> String {
        let lines = self.board.rows.iter().flatten().map(describe);
        let foot =
            self.board.status.iter().map(|it| it.0.clone()).chain([self.board.sentence.clone()]);
        lines.chain(foot).filter(|line| !line.is_empty()).map(|line| line + "\n").collect()
    }

    pub fn lit(&self, text: Text) -> Vec<&str> {
        let (marks, whole) = match (text, &self.document.definition) {
            (Text::Grammar, Definition::Grammar(grammar)) => (&self.views.grammar_marks, grammar),
            _ => (&self.views.source_marks, &self.document.source),
        };
        marks.as_ref().unwrap().lit.iter().map(|span| span.of(whole)).collect()
    }
}

/// A piece that is picked or next is in `‹ ›`, and an underlined one in `_`.
fn line(pieces: &[Piece]) -> String {
    let piece = |piece: &Piece| {
        let is_marked = matches!(piece.look, Look::Lit | Look::Marked);
        let text = if is_marked { format!("‹{}›", piece.text) } else { piece.text.clone() };
        if piece.is_underlined { format!("_{text}_") } else { text }
    };
    pieces.iter().map(piece).collect::<String>().replace("__", "")
}

/// An outlined node has a `!`.
pub fn tree(view: &TreeView) -> String {
    let mut texts = vec![Vec::<String>::new(); view.nodes.len() + 1];
    for (index, node) in view.nodes.iter().enumerate().rev() {
        let title = format!("{}{}", node.title, if node.is_found { "!" } else { "" });
        let text = match &texts[index + 1][..] {
            [] => title,
            children => format!("{title}⟨{}⟩", children.join(" ")),
        };
        texts[node.parent.map_or(0, |parent| parent as usize + 1)].insert(0, text);
    }
    texts[0].concat()
}

pub fn describe(block: &Block) -> String {
    match block {
        Block::Paragraph(text, _) | Block::Nothing(text) => text.clone(),
        Block::Labelled(name, text) => format!("{name}: {text}"),
        Block::Line(pieces) => line(pieces),
        Block::Chips(chips) => Vec::from_iter(chips.iter().map(|chip| &*chip.text)).join(" "),
        Block::Tree(block) => tree(&block.view),
        Block::Grid(grid) => {
            let row =
                |cells: &Vec<Cell>| format!("{:<28}{}", line(&cells[2].pieces), cells[1].text);
            Vec::from_iter(grid.cells[1..].iter().map(|it| row(it).trim_end().to_owned()))
                .join("\n")
        }
        Block::Section(Section { title, blocks, .. }) => {
            let parts = [title.clone()].into_iter().chain(blocks.iter().map(describe));
            Vec::from_iter(parts.filter(|part| !part.is_empty())).join(": ")
        }
        _ => String::new(),
    }
}
