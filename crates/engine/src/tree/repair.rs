//! Says which sentence a repaired tree is for.

use base::syntax::Mark;
use base::{NodeId, words};
use languages::Syntax;

/// A repaired sentence is spelt out if the source has no more bytes than this.
const SHORT: usize = 32;

/// The words after "this is the tree for", or `None` if the tree is the input's own.
pub fn sentence(syntax: Syntax<'_>) -> Option<String> {
    let Syntax { source, parse, vocabulary } = syntax;
    if !parse.is_repaired {
        return None;
    }
    let tree = &parse.tree;
    let leaves = || tree.subtree(NodeId::ROOT).filter(|&node| tree.is_leaf(node));
    if source.len() <= SHORT {
        let mut text = String::new();
        let mut is_at_repair = false;
        for node in leaves() {
            let mark = tree[node].mark;
            let word =
                if mark == Mark::Skipped { "" } else { parse.text(node, source, vocabulary) };
            is_at_repair |= mark != Mark::Typed;
            if is_at_repair && needs_space(&text, word) {
                text.push(' ');
            }
            text.push_str(word);
            is_at_repair = mark != Mark::Typed || (is_at_repair && word.is_empty());
        }
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        if text.is_empty() {
            return Some("the empty input".to_owned());
        }
        let quoted = words::quoted(&text);
        if !quoted.contains('…') {
            return Some(quoted);
        }
    }
    let change = |mark: Mark, verb: &str| {
        let is_changed = |&node: &NodeId| tree[node].mark == mark;
        let mut changed =
            leaves().filter(is_changed).filter(|&node| !vocabulary[tree[node].site].is_trivia());
        let first = changed.next()?;
        let symbol = &vocabulary[tree[first].site];
        Some(match changed.count() {
            0 if mark == Mark::Inserted && symbol.spelling.is_none() => {
                format!("{} {verb}", words::with_article(&symbol.name))
            }
            0 => format!("{} {verb}", words::quoted(parse.text(first, source, vocabulary))),
            more => format!("{} {verb}", words::counted(more + 1, "token")),
        })
    };
    let changes = [change(Mark::Inserted, "inserted"), change(Mark::Skipped, "skipped")];
    let changes: Vec<String> = changes.into_iter().flatten().collect();
    Some(match changes.is_empty() {
        true => "a repaired input".to_owned(),
        false => format!("the input with {}", words::list(&changes, "and")),
    })
}

/// Whether two pieces that a repair brought together would read as one, or as a jumble.
fn needs_space(before: &str, after: &str) -> bool {
    let ends_open = before.ends_with(['(', '[']);
    let starts_closed = after.starts_with([')', ']', ';', ',']);
    !(after.is_empty() || ends_open || starts_closed)
}
