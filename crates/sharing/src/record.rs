//! The keys of the format, which stay as they are when the document's fields change.

use crate::{Snapshot, View};
use base::limits;
use base::words::number;
use protocol::{Definition, Document, Place, Test};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Record {
    /// The version, which a link has in front instead.
    pub parsescope: Option<u32>,
    language: Option<String>,
    grammar: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    lexer: String,
    regex: Option<String>,
    start: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    source: String,
    #[serde(skip_serializing_if = "is_default")]
    other: String,
    #[serde(skip_serializing_if = "is_default")]
    places: Vec<Place>,
    #[serde(skip_serializing_if = "is_default")]
    values: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "is_default")]
    settings: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "is_default")]
    tests: Vec<Test>,
    #[serde(skip_serializing_if = "is_default")]
    view: View,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Record {
    pub fn new(snapshot: &Snapshot) -> Record {
        let Document { definition, start, source, values, other, settings, places, tests, lexer } =
            snapshot.document.clone();
        let (language, grammar, regex) = match definition {
            Definition::BuiltIn(name) => (Some(name), None, None),
            Definition::Grammar(text) => (None, Some(text), None),
            Definition::Regular(text) => (None, None, Some(text)),
        };
        Record {
            parsescope: None,
            language,
            grammar,
            lexer,
            regex,
            start,
            source,
            other,
            places,
            values: values.into_iter().collect(),
            // Of two settings with one name, the first counts.
            settings: settings.into_iter().rev().collect(),
            tests,
            view: snapshot.view.clone(),
        }
    }

    pub fn to_text(&self) -> String {
        toml::to_string(self).expect("TOML has a form for each field")
    }

    /// A fault goes on from "This file" or "This link".
    pub fn into_snapshot(self) -> Result<Snapshot, String> {
        let Record { start, source, other, places, tests, mut view, .. } = self;
        let definition = match (self.language, self.grammar, self.regex) {
            (Some(name), None, None) => Definition::BuiltIn(name),
            (None, Some(text), None) => Definition::Grammar(text),
            (None, None, Some(text)) => Definition::Regular(text),
            _ => return Err("must have just one of `language`, `grammar` and `regex`.".to_owned()),
        };
        let too_many = |most, what| Err(format!("has more than {} {what}.", number(most)));
        if tests.len() > limits::TESTS {
            return too_many(limits::TESTS, "tests");
        }
        if places.len() > limits::PLACES {
            return too_many(limits::PLACES, "places of states");
        }
        if self.values.len() + self.settings.len() > limits::SETTINGS {
            return too_many(limits::SETTINGS, "settings and values");
        }
        if BTreeSet::from_iter(tests.iter().map(|test| &test.input)).len() < tests.len() {
            return Err("has two tests with the same input. Remove one.".to_owned());
        }
        // The source may have been edited by hand since.
        view.selection.take_if(|&mut (from, to)| source.get(from as usize..to as usize).is_none());
        let near = |at: i32| at.clamp(-limits::PLACE_PIXELS, limits::PLACE_PIXELS);
        let places = places.into_iter().map(|(key, state, x, y)| (key, state, near(x), near(y)));
        let document = Document {
            definition,
            start,
            source,
            values: self.values.into_iter().collect(),
            other,
            settings: self.settings.into_iter().collect(),
            places: places.collect(),
            tests,
            lexer: self.lexer,
        };
        Ok(Snapshot { document, view })
    }
}

/// Both faults go on from "This file" or "This link".
pub fn too_large() -> String {
    format!("holds more than {} MB, which is past the limit.", limits::DOCUMENT_BYTES >> 20)
}

pub const OTHER_VERSION: &str =
    "comes from a later version of Parsescope. Reload the page, and open it again.";
