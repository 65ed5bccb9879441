//! Which panes are on screen.

use protocol::Topic;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PaneId {
    Source,
    Grammar,
    Tokens,
    ParseTree,
    Ast,
    Table,
    /// Those of the second workspace.
    Definition,
    TestString,
    Language,
    Other,
    /// What the stage is made from.
    Before,
    Stage,
}

impl PaneId {
    /// The panes that can go beside Source.
    pub const VIEWS: [PaneId; 5] =
        [PaneId::Grammar, PaneId::Tokens, PaneId::ParseTree, PaneId::Ast, PaneId::Table];

    pub fn title(self) -> &'static str {
        match self {
            PaneId::Source => "Source",
            PaneId::Grammar => "Grammar",
            PaneId::Tokens => "Tokens",
            PaneId::ParseTree => "Parse tree",
            PaneId::Ast => "AST",
            PaneId::Table => "Transition table",
            PaneId::Definition => "Definition",
            PaneId::TestString => "Test string",
            PaneId::Language => "Language",
            PaneId::Other => "Second definition",
            PaneId::Before => "the upper pane",
            PaneId::Stage => "the lower pane",
        }
    }

    /// Its name in links and style sheets.
    pub fn name(self) -> &'static str {
        match self {
            PaneId::Source => "source",
            PaneId::Grammar => "grammar",
            PaneId::Tokens => "tokens",
            PaneId::ParseTree => "tree",
            PaneId::Ast => "ast",
            PaneId::Table => "table",
            PaneId::Definition => "definition",
            PaneId::TestString => "test",
            PaneId::Language => "language",
            PaneId::Other => "other",
            PaneId::Before => "before",
            PaneId::Stage => "stage",
        }
    }

    pub fn is_editor(self) -> bool {
        use PaneId::{Definition, Grammar, Other, Source, TestString};
        matches!(self, Source | Grammar | Definition | TestString | Other)
    }

    /// The other views that its title switches to.
    pub fn topics(self) -> &'static [(&'static str, Topic)] {
        match self {
            PaneId::Table => &[("Code", Topic::Code)],
            _ => &[],
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layout {
    /// The panes beside Source.
    pub views: Vec<PaneId>,
    /// On a narrow screen the views are tabs under Source.
    pub is_narrow: bool,
    pub tab: PaneId,
    /// The pane that fills the window.
    pub filling: Option<PaneId>,
    pub is_embedded: bool,
    /// The panes that show another view than their own.
    switched: Vec<(PaneId, Topic)>,
    /// The second workspace's stage, once one is chosen, and the only topics that it is to offer.
    pub stage: Option<Topic>,
    pub offered: Option<Vec<Topic>>,
}

impl Default for Layout {
    fn default() -> Layout {
        let (views, tab) = (PaneId::VIEWS.to_vec(), PaneId::ParseTree);
        Layout {
            views,
            is_narrow: false,
            tab,
            filling: None,
            is_embedded: false,
            switched: Vec::new(),
            stage: None,
            offered: None,
        }
    }
}

impl Layout {
    pub fn set_views(&mut self, views: Vec<PaneId>) {
        if !views.contains(&self.tab) {
            self.tab = views.first().copied().unwrap_or(PaneId::Source);
        }
        (self.views, self.filling) = (views, None);
    }

    pub fn shows(&self, pane: PaneId) -> bool {
        match self.filling {
            Some(filling) => pane == filling,
            None if !PaneId::VIEWS.contains(&pane) => true,
            None => self.views.contains(&pane) && (!self.is_narrow || pane == self.tab),
        }
    }

    pub fn switch(&mut self, pane: PaneId, topic: Option<Topic>) {
        self.switched.retain(|&(known, _)| known != pane);
        self.switched.extend(topic.map(|topic| (pane, topic)));
    }

    pub fn topic_of(&self, pane: PaneId) -> Option<Topic> {
        self.switched.iter().find(|&&(known, _)| known == pane).map(|&(_, topic)| topic)
    }

    /// The topics that panes on screen have been switched to.
    pub fn topics(&self) -> Vec<Topic> {
        self.switched.iter().filter(|it| self.shows(it.0)).map(|&(_, topic)| topic).collect()
    }

    pub fn offers(&self, topic: Topic) -> bool {
        self.offered.as_ref().is_none_or(|offered| offered.contains(&topic))
    }

    pub fn shows_any(&self, panes: &[PaneId]) -> bool {
        panes.iter().any(|&pane| self.shows(pane))
    }
}
