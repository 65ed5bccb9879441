//! Which panes a lecture shows or covers, and their names in lessons and links.

use crate::layout::OTHER_VIEWS;
use crate::layout::PaneId::{self, *};
use crate::link;
use crate::model::Model;
use lesson::{Fault, Name};
use protocol::{Definition as Defined, Topic};
use serde::{Deserialize, Serialize};

const LANGUAGES: [PaneId; 6] = [Source, Grammar, Tokens, ParseTree, Ast, Table];
const REGULAR: [PaneId; 6] = [Definition, TestString, Language, Other, Before, Stage];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Panes(u32);

impl Panes {
    pub const ALL: Panes = Panes(!0);

    pub fn of(panes: impl IntoIterator<Item = PaneId>) -> Panes {
        panes.into_iter().fold(Panes::default(), |set, pane| set.with(pane, true))
    }

    pub fn has(self, pane: PaneId) -> bool {
        self.0 & 1 << pane as u32 != 0
    }

    pub fn with(self, pane: PaneId, is_in: bool) -> Panes {
        Panes(self.0 & !(1 << pane as u32) | u32::from(is_in) << pane as u32)
    }

    pub fn without(self, others: Panes) -> Panes {
        Panes(self.0 & !others.0)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn names(self) -> String {
        let panes = LANGUAGES.into_iter().chain(REGULAR).filter(|&pane| self.has(pane));
        Vec::from_iter(panes.map(PaneId::name)).join(",")
    }

    /// A view's name stands for its pane. `view` is the one that the scene is on.
    pub fn named(names: &[Name], view: Option<&str>, is_regular: bool) -> Result<Panes, Fault> {
        let mut known = Vec::from_iter(all(is_regular).map(|pane| (pane.name(), pane)));
        known.push(("verdict", all(is_regular)[usize::from(is_regular)]));
        if is_regular {
            let stage = view.and_then(|name| link::topic(name).ok());
            let place = |topic| if Some(topic) == stage { Stage } else { Before };
            known.extend(link::TOPICS.map(|(name, topic)| (name, place(topic))));
            known.push(("source", TestString));
        } else {
            known.extend(OTHER_VIEWS.iter().map(|view| (view.name, view.pane)));
        }
        let pane = |name: &Name| {
            let found = known.iter().find(|it| it.0 == name.text).map(|it| it.1);
            found.ok_or_else(|| {
                Fault::unknown("pane", name, &Vec::from_iter(known.iter().map(|it| it.0)))
            })
        };
        Ok(Panes::of(names.iter().map(pane).collect::<Result<Vec<_>, _>>()?))
    }
}

fn all(is_regular: bool) -> [PaneId; 6] {
    if is_regular { REGULAR } else { LANGUAGES }
}

impl Model {
    /// The panes that could be shown, with their titles.
    pub fn pane_choices(&self) -> Vec<(PaneId, String)> {
        let mut whole = self.layout.clone();
        (whole.left_out, whole.filling, whole.is_narrow) = Default::default();
        let stages = &self.boards.stages;
        let title = |topic| Some(self.boards.board(topic).title.clone());
        let choice = |pane: PaneId| {
            let title = match pane {
                Stage => title(stages.current)?,
                Before => title(stages.before.filter(|&it| it != Topic::Other)?)?,
                Other if stages.before != Some(Topic::Other) => return None,
                _ => {
                    let view = whole.switched().find(|view| view.pane == pane);
                    view.map_or(pane.title(), |view| view.title).to_owned()
                }
            };
            whole.shows(pane).then_some((pane, title))
        };
        all(self.document.is_regular()).into_iter().filter_map(choice).collect()
    }

    pub fn show_only(&mut self, panes: Panes) {
        let all = all(self.document.is_regular());
        self.layout.filling = None;
        self.layout.left_out = Panes::of(all).without(panes);
        // A choice that was made for another document may leave nothing of this one.
        if !self.layout.shows_any(&all) {
            self.layout.left_out = Panes::default();
        }
        let is_tab = |pane: &&PaneId| panes.has(**pane) && self.layout.views.contains(pane);
        self.layout.tab = LANGUAGES.iter().rfind(is_tab).copied().unwrap_or(self.layout.tab);
    }

    pub fn shown_panes(&self) -> Panes {
        Panes::of(all(self.document.is_regular())).without(self.layout.left_out)
    }

    /// Large type leaves room for what is typed and one view, or two.
    pub fn main_panes(&self, is_roomy: bool) -> Panes {
        let layout = &self.layout;
        if self.document.is_regular() {
            let view = layout.filling.filter(|pane| !pane.is_editor()).unwrap_or(Stage);
            return Panes::of([Definition, TestString, Other, view]);
        }
        let is_built_in = matches!(self.document.definition, Defined::BuiltIn(_));
        let switched = Vec::from_iter(layout.switched().map(|view| view.pane));
        let views = match layout.filling {
            Some(pane) => vec![pane],
            None if layout.views != PaneId::VIEWS => layout.views.clone(),
            None if !switched.is_empty() => {
                [switched, Vec::from_iter((is_roomy && !is_built_in).then_some(Grammar))].concat()
            }
            None if self.table.step.is_some() => vec![Table],
            // A program needs a column of its own.
            None if is_built_in && self.document.source.contains('\n') => vec![Ast],
            None => vec![ParseTree, if is_built_in { Ast } else { Grammar }],
        };
        Panes::of(views).with(Source, true)
    }

    /// Every view that is shown, and the verdict.
    pub fn coverable_panes(&self) -> Panes {
        let is_coverable = |pane: &PaneId| !pane.is_editor() || pane.has_verdict();
        let panes = all(self.document.is_regular()).into_iter().filter(is_coverable);
        match self.layout.is_narrow {
            true => Panes::of(panes),
            false => Panes::of(panes).without(self.layout.left_out),
        }
    }
}

impl PaneId {
    pub fn has_verdict(self) -> bool {
        matches!(self, Source | TestString)
    }
}
