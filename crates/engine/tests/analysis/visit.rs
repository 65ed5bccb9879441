//! A person at the Analysis view: what the page would do with clicks, and the board as text.

use base::Span;
use engine::WholeEngine;
use protocol::*;
use render::table::Table;

pub struct Visit {
    engine: WholeEngine,
    pub document: Document,
    pub last_good: Option<Definition>,
    pub request: Request,
    pub wanted: BoardsRequest,
    pub board: Board,
    marks: [Marks; 2],
    /// The effects that leave the page, such as a download.
    pub left: Vec<Effect>,
}

impl Visit {
    pub fn new(grammar: &str, source: &str, settings: &[(&str, &str)]) -> Visit {
        let settings = settings.iter().map(|&(name, value)| (name.into(), value.into())).collect();
        let definition = Definition::Grammar(grammar.to_owned());
        Visit::of(Document { definition, source: source.into(), settings, ..Document::default() })
    }

    pub fn of(document: Document) -> Visit {
        let all = Span::new(0, u32::MAX);
        let mut visit = Visit {
            engine: WholeEngine::default(),
            document,
            last_good: None,
            request: Request { source_window: all, grammar_window: all, ..Request::default() },
            wanted: BoardsRequest { shown: vec![Topic::Analysis], ..BoardsRequest::default() },
            board: Board::default(),
            marks: Default::default(),
            left: Vec::new(),
        };
        visit.act(Vec::new());
        visit
    }

    pub fn grammar(&self) -> &str {
        let Definition::Grammar(text) = &self.document.definition else { return "" };
        text
    }

    pub fn act(&mut self, effects: Vec<Effect>) {
        for effect in effects {
            match effect {
                Effect::Select(target) => self.request.selection = target,
                Effect::Set(name, value) => {
                    self.document.settings.retain(|known| known.0 != name);
                    self.document.settings.push((name, value));
                }
                Effect::Step(topic, step) => {
                    self.request.selection = topic.part(Item::Step);
                    self.wanted.step = Some((topic, step));
                }
                Effect::OfferUndo => {}
                Effect::Show(_) => self.wanted.step = None,
                Effect::Edit(text, fix) => {
                    if let Definition::BuiltIn(name) = &self.document.definition {
                        let text = languages::BuiltIn::from_name(name).unwrap().grammar();
                        self.document.definition = Definition::Grammar(text.to_owned());
                    }
                    let edited = match (text, &mut self.document.definition) {
                        (Text::Grammar, Definition::Grammar(grammar)) => grammar,
                        _ => &mut self.document.source,
                    };
                    edited.replace_range(fix.span.start as usize..fix.span.end as usize, &fix.text);
                }
                Effect::Ask(errand) => self.wanted.errand = Some((0, errand)),
                other => self.left.push(other),
            }
        }
        let (document, last_good) = (self.document.clone(), self.last_good.clone());
        let revision = Some(Revision { document, last_good });
        let (views, mut reply) =
            self.engine.answer(Request { revision, ..self.request.clone() }, &self.wanted);
        self.board = reply.boards.pop().unwrap_or_else(|| self.board.clone());
        for (kept, new) in self.marks.iter_mut().zip([views.source_marks, views.grammar_marks]) {
            *kept = new.unwrap_or_else(|| kept.clone());
        }
        self.wanted.errand = None;
        if let Some(outcome) = reply.outcome {
            self.act(outcome.unwrap_or_else(|why| vec![Effect::Tell(why)]));
        }
    }

    pub fn step(&mut self, step: u32) {
        self.act(vec![Effect::Step(Topic::Analysis, step)]);
    }

    pub fn blocks(&self) -> Vec<&Block> {
        let mut all = Vec::new();
        for block in self.board.rows.iter().flatten() {
            all.push(block);
            if let Block::Section(section) = block {
                all.extend(&section.blocks);
            }
        }
        all
    }

    /// Each tab, button and option, with what it does.
    pub fn controls(&self) -> Vec<(String, Vec<Effect>)> {
        let in_rows = self.blocks().into_iter().flat_map(|block| match block {
            Block::Controls(controls) => &controls[..],
            _ => &[],
        });
        let named = |control: &Control| match control.clone() {
            Control::Button { label, effects } => vec![(label, effects)],
            Control::Toggle { label, effect, .. } => vec![(label, vec![effect])],
            Control::Choice { choices, .. } => {
                choices.into_iter().map(|it| (it.0, vec![it.1])).collect()
            }
            Control::Tabs { tabs, .. } => tabs,
            Control::Heading(_) => Vec::new(),
        };
        in_rows.chain(&self.board.tools).chain(&self.board.options).flat_map(named).collect()
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) -> &mut Visit {
        let found = self.controls().into_iter().find(|control| control.0 == label);
        self.act(found.unwrap_or_else(|| panic!("no {label} in\n{}", self.text())).1);
        self
    }

    #[track_caller]
    pub fn grid(&self, name: &str) -> &GridBlock {
        let mut grids = self.blocks().into_iter().filter_map(|block| match block {
            Block::Grid(grid) => Some(grid),
            _ => None,
        });
        grids.find(|grid| grid.name.ends_with(name)).unwrap()
    }

    /// Clicks the cell with these headings, or a piece of it.
    #[track_caller]
    pub fn click_cell(&mut self, grid: &str, [row, column, piece]: [&str; 3]) {
        let cells = &self.grid(grid).cells;
        let column = cells[0].iter().position(|it| it.text == column).unwrap();
        let cell = &cells.iter().find(|line| line[0].text == row).unwrap()[column];
        self.act(match cell.pieces.iter().find(|it| it.text == piece) {
            Some(piece) => piece.effects.clone(),
            None => effects_of(cell),
        });
    }

    /// The lit texts of the source and of the grammar.
    pub fn lit(&self) -> [Vec<&str>; 2] {
        let texts = [self.document.source.as_str(), self.grammar()];
        [0, 1].map(|it| self.marks[it].lit.iter().map(|span| span.of(texts[it])).collect())
    }

    /// All but the first row of tabs. What is lit is in `«»`, marked in `‹›`, and in conflict after `!`.
    pub fn text(&self) -> String {
        let lines = self.blocks().into_iter().skip(1).map(|block| match block {
            Block::Section(section) if section.title.is_empty() => String::new(),
            Block::Section(section) => format!("# {}\n", section.title),
            Block::Paragraph(text, _) | Block::Nothing(text) => format!("{text}\n"),
            Block::Controls(controls) => {
                Vec::from_iter(controls.iter().map(control)).join(" ") + "\n"
            }
            Block::Grid(grid) => {
                let mut rows = grid.cells.iter().map(|line| line.iter().map(cell).collect());
                Table { headings: rows.next().unwrap(), rows: rows.collect() }.text()
            }
            Block::Tree(tree) => forest(&tree.view) + "\n",
            Block::Diagram(diagram) => {
                let lines = |it: &StateBox| {
                    Vec::from_iter(it.lines.iter().map(|it| dressed(&it.0, it.1))).join("; ") + "\n"
                };
                diagram.boxes.iter().map(lines).collect()
            }
            Block::Listing(listing) => {
                let look = |line| {
                    listing.looks.iter().find(|it| it.0 == line).map_or(Look::Plain, |it| it.1)
                };
                (0..)
                    .zip(listing.text.lines())
                    .map(|(line, text)| dressed(text, look(line)) + "\n")
                    .collect()
            }
            other => panic!("{other:?}"),
        });
        lines.collect::<String>() + &self.board.sentence + "\n"
    }
}

pub fn effects_of(cell: &Cell) -> Vec<Effect> {
    let selects = cell.target.filter(|_| cell.effects.is_empty()).map(Effect::Select);
    cell.effects.iter().cloned().chain(selects).collect()
}

fn dressed(text: &str, look: Look) -> String {
    match look {
        Look::Lit => format!("«{text}»"),
        Look::Marked => format!("‹{text}›"),
        Look::Error => format!("!{text}"),
        _ => text.to_owned(),
    }
}

fn cell(cell: &Cell) -> String {
    let pieces = String::from_iter(cell.pieces.iter().map(|it| dressed(&it.text, it.look)));
    dressed(if pieces.is_empty() { &cell.text } else { &pieces }, cell.look)
}

fn control(control: &Control) -> String {
    match control {
        Control::Tabs { current, tabs, .. } => format!("«{}»", tabs[*current as usize].0),
        Control::Heading(words) => words.clone(),
        Control::Button { label, .. }
        | Control::Toggle { label, .. }
        | Control::Choice { label, .. } => format!("[{label}]"),
    }
}

/// As in `E:3(T:2(id:1))`.
fn forest(view: &TreeView) -> String {
    let mut texts = vec![Vec::new(); view.nodes.len() + 1];
    for (index, node) in view.nodes.iter().enumerate().rev() {
        let name =
            node.title.clone() + &node.note.as_ref().map_or(String::new(), |it| format!(":{it}"));
        let mut text = dressed(&name, if node.is_lit { Look::Lit } else { Look::Plain });
        if !texts[index + 1].is_empty() {
            text += &format!("({})", texts[index + 1].join(" "));
        }
        texts[node.parent.map_or(0, |it| it as usize + 1)].insert(0, text);
    }
    texts[0].join(" ")
}
