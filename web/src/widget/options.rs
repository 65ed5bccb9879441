//! The keys of a link that only a widget has.

use super::Locks;
use crate::layout::PaneId;
use crate::link::{Fields, listed};
use crate::model::Model;
use base::words::quoted;
use protocol::Topic;

pub const THEMES: [&str; 2] = ["light", "dark"];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Options {
    pub locks: Locks,
    /// With none, it follows the visitor's system.
    pub theme: Option<&'static str>,
}

impl Options {
    /// With what is wrong with them. The rest still counts.
    pub fn parse(fields: &Fields) -> (Options, Option<String>) {
        let (mut options, mut fault) = (Options::default(), None);
        let locks = &mut options.locks;
        match fields.get("readonly") {
            Some("") => *locks = Locks::ALL,
            names => {
                for name in listed(names.unwrap_or_default()) {
                    match name {
                        "source" | "input" => locks.source = true,
                        "grammar" | "regex" | "definition" => locks.definition = true,
                        "other" => locks.other = true,
                        _ => fault = Some(("part", name, "`source`, `definition` and `other`")),
                    }
                }
            }
        }
        if let Some(name) = fields.get("theme").filter(|&name| name != "system") {
            options.theme = THEMES.into_iter().find(|&known| known == name);
            if options.theme.is_none() {
                fault = Some(("theme", name, "`light`, `dark` and `system`"));
            }
        }
        let words = |(what, name, known)| {
            format!("This link asks for the {what} {}. There are {known}.", quoted(name))
        };
        (options, fault.map(words))
    }

    /// What makes a link to a document one to this widget.
    pub fn keys(self) -> String {
        let locked = self.locks.names().join(",");
        let locked = (!locked.is_empty()).then(|| format!("&readonly={locked}"));
        let theme = self.theme.map(|theme| format!("&theme={theme}"));
        format!("&embed{}{}", locked.unwrap_or_default(), theme.unwrap_or_default())
    }
}

/// The name of the one view that a widget has unless others are chosen: the one in front.
pub fn first_view(model: &Model) -> &'static str {
    let layout = &model.layout;
    if model.document.is_regular() {
        return crate::link::name_of(layout.stage.unwrap_or(Topic::Dfa)).unwrap_or_default();
    }
    let pane = layout.filling.unwrap_or(layout.tab);
    let pane = if pane.is_editor() { PaneId::ParseTree } else { pane };
    layout.switched().find(|view| view.pane == pane).map_or(pane.name(), |view| view.name)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(link: &str) -> (Options, Option<String>) {
        Options::parse(&Fields::parse(link))
    }

    #[test]
    fn what_is_written_is_read() {
        let locks = Locks { definition: true, other: true, ..Locks::default() };
        let options = Options { locks, theme: Some("dark") };
        assert_eq!(parse(&format!("source=a&&b{}", options.keys())), (options, None));
        assert_eq!(parse("source=1&readonly").0.locks, Locks::ALL);
    }

    #[test]
    fn a_slip_is_named_and_the_rest_counts() {
        let (options, fault) = parse("readonly=gramar,input");
        assert!(options.locks.source && fault.unwrap().contains("`gramar`"));
        assert!(parse("theme=night").1.unwrap().contains("`night`"));
    }
}
