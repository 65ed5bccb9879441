//! The examples that this build of the page has.

use crate::IS_WHOLE;
use gallery::{CORE_EXAMPLES, CORE_TITLES, Example};

pub const EXAMPLES: &[Example] = if IS_WHOLE { gallery::EXAMPLES } else { CORE_EXAMPLES };

pub fn named(name: &str) -> Option<&'static Example> {
    EXAMPLES.iter().find(|example| example.name == name)
}

/// The name and title of each example of a workspace.
pub fn menu(is_regular: bool) -> Vec<(&'static str, &'static str)> {
    if !(IS_WHOLE && is_regular) {
        return CORE_TITLES.to_vec();
    }
    EXAMPLES.iter().filter(|it| it.is_regular()).map(|it| (it.name, it.title)).collect()
}
