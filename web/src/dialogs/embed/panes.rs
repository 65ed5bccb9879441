//! The views that a widget can have, and which of them fit together.

use crate::layout::{OTHER_VIEWS, PaneId, View};
use crate::link;
use crate::model::Model;
use protocol::Topic;
use sharing::Snapshot;

#[derive(Clone, PartialEq)]
pub struct Choice {
    pub name: &'static str,
    pub title: yew::AttrValue,
    /// The panes whose room it takes.
    room: Vec<PaneId>,
}

pub fn choices(model: &Model) -> Vec<Choice> {
    if model.document.is_regular() {
        let tabs = model.boards.stages.tabs.iter().filter(|tab| tab.topic != Topic::Language);
        let stages = tabs.map(|tab| (tab.topic, tab.name.clone()));
        let choice = |(topic, title): (Topic, String)| {
            Some(Choice { name: link::name_of(topic)?, title: title.into(), room: Vec::new() })
        };
        let language = (Topic::Language, PaneId::Language.title().to_owned());
        return [language].into_iter().chain(stages).filter_map(choice).collect();
    }
    let own =
        |pane: PaneId| Choice { name: pane.name(), title: pane.title().into(), room: vec![pane] };
    let other = |view: &View| Choice {
        name: view.name,
        title: view.title.into(),
        room: [&[view.pane], view.covers].concat(),
    };
    let others = OTHER_VIEWS
        .iter()
        .filter(|view| view.applies(model.views.grammar.is_textbook, model.boards.lexer.is_some()));
    PaneId::VIEWS.map(own).into_iter().chain(others.map(other)).collect()
}

impl Choice {
    /// What is chosen after a click on this one, in the order of `all`. Those in its way make way.
    pub fn toggled(&self, chosen: &[&str], all: &[Choice]) -> Vec<&'static str> {
        let is_added = !chosen.contains(&self.name);
        let is_in_the_way = |it: &Choice| it.room.iter().any(|pane| self.room.contains(pane));
        let stays = |it: &&Choice| match it.name == self.name {
            true => is_added,
            false => chosen.contains(&it.name) && !(is_added && is_in_the_way(it)),
        };
        all.iter().filter(stays).map(|it| it.name).collect()
    }
}

/// The document with just these views. It opens on the one that is in front, if that is among them.
pub fn showing(Snapshot { document, view }: &Snapshot, chosen: &[&str]) -> Snapshot {
    let names = Vec::from_iter(chosen.iter().map(|&name| name.to_owned()));
    let is_chosen = |name: &String| names.contains(name);
    let keeps_stage = document.is_regular() && view.stages.iter().any(is_chosen);
    let view = sharing::View {
        stages: if keeps_stage { view.stages.clone() } else { names.clone() },
        panes: Some(names),
        filling: None,
        ..view.clone()
    };
    Snapshot { document: document.clone(), view }
}
