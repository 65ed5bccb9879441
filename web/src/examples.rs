//! The examples and built-in grammars that this build of the page has.

use crate::IS_WHOLE;
use gallery::{CORE_EXAMPLES, CORE_GRAMMAR, Example};
use protocol::Definition;

pub const EXAMPLES: &[Example] = if IS_WHOLE { gallery::EXAMPLES } else { CORE_EXAMPLES };

pub fn named(name: &str) -> Option<&'static Example> {
    EXAMPLES.iter().find(|example| example.name == name)
}

/// The example that is just this document.
pub fn matching(document: &protocol::Document) -> Option<&'static Example> {
    EXAMPLES.iter().find(|example| example.document() == *document)
}

pub fn grammar_text(definition: &Definition) -> &str {
    match definition {
        Definition::Grammar(text) => text,
        _ if IS_WHOLE => gallery::grammar_text(definition),
        _ => CORE_GRAMMAR,
    }
}

/// The first screen takes any other built-in's text for an own grammar, until it hands over.
pub fn definition_of(text: &str) -> Definition {
    match text {
        _ if IS_WHOLE => gallery::definition_of(text),
        CORE_GRAMMAR => EXAMPLES[0].definition(),
        _ => Definition::Grammar(text.to_owned()),
    }
}

/// A link or a file may name a built-in language that there is not.
pub fn checked(snapshot: sharing::Snapshot) -> Result<sharing::Snapshot, String> {
    match &snapshot.document.definition {
        Definition::BuiltIn(name) if gallery::built_in_names().all(|known| known != name) => {
            Err(format!(
                "This document is in the language {}, and there is none.",
                base::words::quoted(name)
            ))
        }
        _ => Ok(snapshot),
    }
}
