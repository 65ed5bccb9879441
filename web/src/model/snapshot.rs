//! What is on screen, by the names that links and files keep.

use super::{BoardAction, Model};
use crate::layout::{self, PaneId};
use crate::link;
use base::Span;
use protocol::{Request, Target, Topic};
use sharing::{Snapshot, View};
use std::rc::Rc;

/// The steppers that are not those of a view with a name.
const WALK: &str = "table";
const RUN: &str = "run";

type Switch = fn(&mut Request) -> Option<&mut bool>;

const OPTIONS: [(&str, Switch); 7] = [
    ("tokens-trivia", |it| Some(&mut it.tokens.as_mut()?.with_trivia)),
    ("tree-trivia", |it| Some(&mut it.parse_tree.as_mut()?.options.with_trivia)),
    ("tree-positions", |it| Some(&mut it.parse_tree.as_mut()?.options.with_positions)),
    ("tree-unfolded", |it| Some(&mut it.parse_tree.as_mut()?.options.is_unfolded)),
    ("ast-positions", |it| Some(&mut it.ast.as_mut()?.options.with_positions)),
    ("ast-unfolded", |it| Some(&mut it.ast.as_mut()?.options.is_unfolded)),
    ("whole-scanner", |it| Some(&mut it.table.as_mut()?.is_whole_scanner)),
];

impl Model {
    pub fn snapshot(&self) -> Snapshot {
        Snapshot { document: self.document.clone(), view: self.view() }
    }

    pub fn view(&self) -> View {
        let (layout, is_regular) = (&self.layout, self.document.is_regular());
        let names = |topics: &[Topic]| topics.iter().filter_map(|&it| self.name_of(it)).collect();
        let pane_name = |pane: &PaneId| pane.name().to_owned();
        let panes = match is_regular {
            true => layout.offered.as_deref().map(names),
            false => (layout.views != PaneId::VIEWS)
                .then(|| layout.views.iter().map(pane_name).collect()),
        };
        let board_step = self.boards.step.and_then(|(it, step)| Some((self.name_of(it)?, step)));
        let walk = self.table.step.filter(|_| !is_regular).map(|step| (WALK.to_owned(), step));
        let selection = match (self.selection, &self.views.source_marks.lit[..]) {
            (Target::Source(span), _) => span,
            (Target::ParseNode(_) | Target::AstNode(_), &[span]) if self.is_answered() => span,
            _ => Span::at(self.caret),
        };
        let mut request = self.pane_requests();
        let options = OPTIONS.iter().filter(|it| it.1(&mut request).is_some_and(|is_on| *is_on));
        View {
            panes,
            stages: names(&match is_regular {
                true => Vec::from_iter(layout.stage),
                false => Vec::from_iter(layout.switched().map(|view| view.topic)),
            }),
            filling: layout.filling.as_ref().map(pane_name),
            tab: (!is_regular && layout.tab != PaneId::ParseTree).then(|| pane_name(&layout.tab)),
            step: board_step.or(walk),
            selection: Some((selection.start, selection.end)),
            options: options.filter(|_| !is_regular).map(|it| it.0.to_owned()).collect(),
        }
    }

    /// For a document that has just been opened.
    pub fn show(&mut self, view: &View) {
        self.arrange(view);
        self.set_options(&view.options);
        let is_in_source = |&(from, to): &(u32, u32)| {
            self.document.source.get(from as usize..to as usize).is_some()
        };
        if let Some((from, to)) = view.selection.filter(is_in_source) {
            Rc::make_mut(&mut self.opened).caret = to;
            self.select(Target::Source(Span::new(from, to)), None);
        }
        let Some((name, step)) = &view.step else { return };
        match self.topic_named(name) {
            Some(topic) => self.apply_to_boards(BoardAction::Step(topic, *step)),
            None if name == WALK => self.table.step = Some(*step),
            None => {}
        }
    }

    pub fn arrange(&mut self, view: &View) {
        let topics =
            |names: &[String]| Vec::from_iter(names.iter().filter_map(|it| self.topic_named(it)));
        let (stages, offered) = (topics(&view.stages), view.panes.as_deref().map(topics));
        let (is_regular, layout) = (self.document.is_regular(), &mut self.layout);
        let is_listed = |pane: &PaneId| {
            let is_in_it =
                |name: &str| layout::View::named(name).is_some_and(|it| it.pane == *pane);
            let is_it = |name: &String| name == pane.name() || is_in_it(name);
            is_regular || view.panes.as_ref().is_none_or(|names| names.iter().any(is_it))
        };
        layout.set_views(PaneId::VIEWS.into_iter().filter(is_listed).collect());
        layout.offered = offered.filter(|it| is_regular && !it.is_empty());
        if is_regular {
            layout.stage = stages.last().copied();
        } else {
            for view in stages.into_iter().filter_map(layout::View::of) {
                layout.switch(view.pane, Some(view.topic));
            }
        }
        let own = match is_regular {
            true => PaneId::REGULAR.to_vec(),
            false => [&[PaneId::Source][..], &layout.views].concat(),
        };
        let named = |name: &Option<String>| {
            own.iter().copied().find(|pane| Some(pane.name()) == name.as_deref())
        };
        let tab = named(&view.tab).filter(|pane| layout.views.contains(pane));
        (layout.tab, layout.filling) = (tab.unwrap_or(layout.tab), named(&view.filling));
    }

    /// Of the panes that are off screen too.
    fn pane_requests(&self) -> Request {
        Request {
            tokens: Some(self.tokens),
            parse_tree: Some(self.parse_tree.clone()),
            ast: Some(self.ast.clone()),
            table: Some(self.table),
            ..Request::default()
        }
    }

    fn set_options(&mut self, names: &[String]) {
        let mut request = self.pane_requests();
        for (name, switch) in OPTIONS {
            switch(&mut request).into_iter().for_each(|it| *it = names.iter().any(|it| it == name));
        }
        self.take_panes(request);
    }

    fn name_of(&self, topic: Topic) -> Option<String> {
        let name = match self.document.is_regular() {
            true if topic == Topic::Run => Some(RUN),
            true => link::name_of(topic),
            false => layout::View::of(topic).map(|view| view.name),
        };
        name.map(str::to_owned)
    }

    fn topic_named(&self, name: &str) -> Option<Topic> {
        match self.document.is_regular() {
            true if name == RUN => Some(Topic::Run),
            true => link::topic(name).ok(),
            false => layout::View::named(name).map(|view| view.topic),
        }
    }
}
