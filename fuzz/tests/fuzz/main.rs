mod findings;
mod limits;
mod prefixes;
mod saving;

use fuzz::text_of;
use gallery::EXAMPLES;
use protocol::{Document, Text};

/// Each different text that the examples have in that editor, in the first example that has it.
fn examples_with(text: Text) -> Vec<(&'static str, Document)> {
    let mut found: Vec<(_, Document)> = Vec::new();
    for example in EXAMPLES {
        let document = example.document();
        let own = text_of(&document, text);
        let is_same = |other: &Document| {
            text_of(other, text) == own
                && (text != Text::Source || other.definition == document.definition)
        };
        if !own.is_empty() && !found.iter().any(|(_, other)| is_same(other)) {
            found.push((example.name, document));
        }
    }
    assert!(!found.is_empty());
    found
}
