//! Which panes are on screen.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PaneId {
    Source,
    Grammar,
    Tokens,
    ParseTree,
    Ast,
    Table,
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
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    /// The panes beside Source.
    pub views: Vec<PaneId>,
    /// On a narrow screen the views are tabs under Source.
    pub is_narrow: bool,
    pub tab: PaneId,
    /// The pane that fills the window.
    pub filling: Option<PaneId>,
    pub is_embedded: bool,
}

impl Default for Layout {
    fn default() -> Layout {
        let (views, tab) = (PaneId::VIEWS.to_vec(), PaneId::ParseTree);
        Layout { views, is_narrow: false, tab, filling: None, is_embedded: false }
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
            None if pane == PaneId::Source => true,
            None => self.views.contains(&pane) && (!self.is_narrow || pane == self.tab),
        }
    }

    pub fn shows_any(&self, panes: &[PaneId]) -> bool {
        panes.iter().any(|&pane| self.shows(pane))
    }
}
