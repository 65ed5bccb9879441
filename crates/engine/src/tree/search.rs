//! Finds nodes by their words, in the whole tree and not just its drawn part.

use super::Subject;
use base::NodeId;
use protocol::{Found, TreeRequest};
use std::cell::RefCell;
use std::rc::Rc;

/// Remembers the last search, so that a moved pointer does not repeat it.
#[derive(Default)]
pub struct Search(RefCell<Option<Remembered>>);

struct Remembered {
    query: String,
    with_trivia: bool,
    matches: Rc<[NodeId]>,
}

impl Search {
    /// In preorder.
    pub(super) fn matches(&self, subject: &impl Subject, wanted: &TreeRequest) -> Rc<[NodeId]> {
        let (query, with_trivia) = (wanted.search.trim(), wanted.options.with_trivia);
        if query.is_empty() {
            return Rc::default();
        }
        let mut last = self.0.borrow_mut();
        last.take_if(|last| last.query != query || last.with_trivia != with_trivia);
        let has_query = |text: &String| {
            let mut windows = text.as_bytes().windows(query.len());
            windows.any(|window| window.eq_ignore_ascii_case(query.as_bytes()))
        };
        let is_match = |&node: &NodeId| {
            let label = subject.label(node, super::label::TITLE_CHARS);
            subject.is_shown(node)
                && [Some(label.title), label.kind, label.note].iter().flatten().any(has_query)
        };
        let search = || Remembered {
            query: query.to_owned(),
            with_trivia,
            matches: subject.tree().subtree(subject.root()).filter(is_match).collect(),
        };
        last.get_or_insert_with(search).matches.clone()
    }
}

/// The matches on either side of the selection, going round at the ends.
pub fn found(matches: &[NodeId], selected: Option<NodeId>) -> Found {
    let place = selected.map_or(Err(0), |selected| matches.binary_search(&selected));
    let (before, after) = match place {
        Ok(index) => (&matches[..index], &matches[index + 1..]),
        Err(index) => matches.split_at(index),
    };
    Found {
        count: matches.len() as u32,
        current: place.ok().map(|index| index as u32 + 1),
        previous: before.last().or(matches.last()).copied(),
        next: after.first().or(matches.first()).copied(),
    }
}
