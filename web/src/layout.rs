//! Which panes are on screen.

use crate::IS_WHOLE;
use crate::lecture::Panes;
use crate::widget::Locks;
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
    /// The second editor of the Grammar pane.
    Lexer,
}

impl PaneId {
    /// What its own view exports.
    pub fn content(self) -> Option<protocol::Content> {
        match self {
            PaneId::Tokens => Some(protocol::Content::Tokens),
            PaneId::ParseTree => Some(protocol::Content::ParseTree),
            PaneId::Ast => Some(protocol::Content::Ast),
            PaneId::Table => Some(protocol::Content::Table),
            _ => None,
        }
    }

    /// The panes that can go beside Source.
    pub const VIEWS: [PaneId; 5] =
        [PaneId::Grammar, PaneId::Tokens, PaneId::ParseTree, PaneId::Ast, PaneId::Table];

    /// Those of the second workspace that are always there.
    pub const REGULAR: [PaneId; 3] = [PaneId::Definition, PaneId::TestString, PaneId::Stage];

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
            PaneId::Lexer => "Lexer",
        }
    }

    /// Its name in links and style sheets.
    pub fn name(self) -> &'static str {
        match self {
            PaneId::Source => "source",
            PaneId::Grammar | PaneId::Lexer => "grammar",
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
}

/// A view that a pane's title switches to.
pub struct View {
    pub topic: Topic,
    pub title: &'static str,
    /// What a link calls it.
    pub name: &'static str,
    pub pane: PaneId,
    /// The other panes whose room it takes.
    pub covers: &'static [PaneId],
    /// Whether it is offered just for textbook grammars, or just for the others.
    for_textbook: Option<bool>,
}

pub const OTHER_VIEWS: &[View] = &[
    View {
        topic: Topic::Code,
        title: "Code",
        name: "code",
        pane: PaneId::Table,
        covers: &[],
        for_textbook: None,
    },
    View {
        topic: Topic::Derivation,
        title: "Derivation",
        name: "derivation",
        pane: PaneId::ParseTree,
        covers: &[PaneId::Tokens, PaneId::Ast, PaneId::Table],
        for_textbook: Some(true),
    },
    View {
        topic: Topic::Ambiguity,
        title: "Ambiguity",
        name: "ambiguity",
        pane: PaneId::ParseTree,
        covers: &[PaneId::Tokens, PaneId::Ast, PaneId::Table],
        for_textbook: Some(true),
    },
    View {
        topic: Topic::Attempts,
        title: "Parser steps",
        name: "steps",
        pane: PaneId::ParseTree,
        covers: &[PaneId::Tokens, PaneId::Ast, PaneId::Table],
        for_textbook: Some(false),
    },
    View {
        topic: Topic::Analysis,
        title: "Analysis",
        name: "analysis",
        pane: PaneId::ParseTree,
        covers: &[PaneId::Tokens, PaneId::Ast, PaneId::Table],
        for_textbook: None,
    },
    View {
        topic: Topic::Actions,
        title: "Semantic actions",
        name: "actions",
        pane: PaneId::Ast,
        covers: &[PaneId::Tokens, PaneId::ParseTree, PaneId::Table],
        for_textbook: Some(true),
    },
    View {
        topic: Topic::Styles,
        title: "AST styles",
        name: "styles",
        pane: PaneId::Ast,
        covers: &[PaneId::Table],
        for_textbook: None,
    },
    View {
        topic: Topic::Classes,
        title: "Classes",
        name: "classes",
        pane: PaneId::Ast,
        covers: &[PaneId::ParseTree, PaneId::Table],
        for_textbook: None,
    },
    View {
        topic: Topic::Abstraction,
        title: "Parse tree to AST",
        name: "abstraction",
        pane: PaneId::Ast,
        covers: &[PaneId::Table],
        for_textbook: None,
    },
    View {
        topic: Topic::Tests,
        title: "Tests",
        name: "tests",
        pane: PaneId::Ast,
        covers: &[PaneId::Table],
        for_textbook: None,
    },
    View {
        topic: Topic::Sentences,
        title: "Sentences",
        name: "sentences",
        pane: PaneId::Ast,
        covers: &[PaneId::Table],
        for_textbook: Some(true),
    },
    View {
        topic: Topic::GrammarComparison,
        title: "Compare",
        name: "compare",
        pane: PaneId::Ast,
        covers: &[PaneId::Tokens, PaneId::Table],
        for_textbook: Some(true),
    },
];

impl View {
    /// The pane whose title offers it. What is about the grammar leaves that and the tree in sight.
    pub fn offered_by(&self) -> PaneId {
        match self.topic {
            Topic::Tests | Topic::Sentences | Topic::GrammarComparison => PaneId::Grammar,
            _ => self.pane,
        }
    }

    pub fn of(topic: Topic) -> Option<&'static View> {
        OTHER_VIEWS.iter().find(|view| view.topic == topic)
    }

    pub fn named(name: &str) -> Option<&'static View> {
        OTHER_VIEWS.iter().find(|view| view.name == name)
    }

    pub fn applies(&self, is_textbook: bool, is_bison: bool) -> bool {
        self.for_textbook.is_none_or(|wanted| wanted == is_textbook)
            && (is_bison || self.topic != Topic::Actions)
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
    #[serde(skip)]
    pub locks: Locks,
    /// The views that panes show in the place of their own.
    switched: Vec<Topic>,
    /// The second workspace's stage, once one is chosen, and the only topics that it is to offer.
    pub stage: Option<Topic>,
    pub offered: Option<Vec<Topic>>,
    /// The panes that a lesson or Present mode leaves out, where they are not tabs, and those it covers.
    #[serde(skip)]
    pub left_out: Panes,
    #[serde(skip)]
    pub covered: Panes,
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
            locks: Locks::default(),
            switched: Vec::new(),
            stage: None,
            offered: None,
            left_out: Panes::default(),
            covered: Panes::default(),
        }
    }
}

impl Layout {
    pub fn set_views(&mut self, views: Vec<PaneId>) {
        if !views.contains(&self.tab) {
            self.tab = views.first().copied().unwrap_or(PaneId::Source);
        }
        (self.views, self.filling) = (views, None);
        (self.left_out, self.covered) = Default::default();
        self.switched.clear();
    }

    /// A widget sizes itself, so it can have two views under one another.
    pub fn has_tabs(&self) -> bool {
        self.is_narrow && self.views.len() > if IS_WHOLE && self.is_embedded { 2 } else { 1 }
    }

    pub fn shows(&self, pane: PaneId) -> bool {
        match self.filling {
            Some(filling) => pane == filling,
            None if IS_WHOLE && !self.is_narrow && self.left_out.has(pane) => false,
            None if !PaneId::VIEWS.contains(&pane) => true,
            None if self.has_tabs() => self.views.contains(&pane) && pane == self.tab,
            None => {
                let mut wide = self.switched().filter(|view| self.views.contains(&view.pane));
                self.views.contains(&pane) && wide.all(|view| !view.covers.contains(&pane))
            }
        }
    }

    pub fn switched(&self) -> impl Iterator<Item = &'static View> {
        self.switched.iter().filter_map(|&topic| View::of(topic))
    }

    /// With `None`, the pane shows its own view again.
    pub fn switch(&mut self, pane: PaneId, topic: Option<Topic>) {
        let makes_way = |view: &View| view.pane == pane || view.covers.contains(&pane);
        self.switched.retain(|&known| !View::of(known).is_some_and(makes_way));
        self.switched.extend(topic);
        if topic.is_some() {
            (self.tab, self.left_out) = (pane, self.left_out.with(pane, false));
            self.filling.take_if(|filling| *filling != pane);
        }
    }

    /// Shows a view, even if its pane was left out or another fills the window.
    pub fn bring_up(&mut self, view: &View) {
        self.views.extend((!self.views.contains(&view.pane)).then_some(view.pane));
        self.switch(view.pane, Some(view.topic));
    }

    /// What each pane's tab is called.
    pub fn tabs(&self) -> Vec<(PaneId, &'static str)> {
        let switched = |pane| self.switched().find(|view| IS_WHOLE && view.pane == pane);
        self.views
            .iter()
            .map(|&pane| (pane, switched(pane).map_or(pane.title(), |view| view.title)))
            .collect()
    }

    pub fn topic_of(&self, pane: PaneId) -> Option<Topic> {
        self.switched().find(|view| view.pane == pane).map(|view| view.topic)
    }

    /// The topics that panes on screen have been switched to.
    pub fn topics(&self) -> Vec<Topic> {
        self.switched().filter(|view| self.shows(view.pane)).map(|view| view.topic).collect()
    }

    pub fn is_covered(&self, pane: PaneId) -> bool {
        // On a narrow screen Language is one of the stages.
        let holds_language = self.is_narrow && pane == PaneId::Stage;
        !pane.is_editor()
            && (self.covered.has(pane) || holds_language && self.covered.has(PaneId::Language))
    }

    pub fn offers(&self, topic: Topic) -> bool {
        self.offered.as_ref().is_none_or(|offered| offered.contains(&topic))
    }

    pub fn shows_any(&self, panes: &[PaneId]) -> bool {
        panes.iter().any(|&pane| self.shows(pane))
    }
}
