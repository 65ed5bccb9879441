//! Says which sentence a repaired tree is for.

use crate::ast::Syntax;
use base::syntax::{Category, Mark, Symbol, SyntaxNode};
use base::{NodeId, words};

/// A repaired sentence is spelt out if the source has no more bytes than this.
const SHORT: usize = 32;

/// What goes above a tree that is not the input's own.
pub fn repaired_heading(syntax: Syntax<'_>) -> Option<String> {
    sentence(syntax).map(|sentence| format!("Not in the language: this is the tree for {sentence}"))
}

fn sentence(syntax: Syntax<'_>) -> Option<String> {
    let Syntax { source, parse, vocabulary } = syntax;
    if !parse.is_repaired {
        return None;
    }
    let tree = &parse.tree;
    let leaves = || tree.subtree(NodeId::ROOT).filter(|&node| tree.is_leaf(node));
    if source.len() <= SHORT {
        let text = spelt(syntax, leaves());
        let quoted = words::quoted(&text);
        if text.is_empty() {
            return Some("the empty input".to_owned());
        } else if !quoted.contains('…') {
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

fn spelt(syntax: Syntax<'_>, leaves: impl Iterator<Item = NodeId>) -> String {
    let Syntax { source, parse, vocabulary } = syntax;
    let is_space = |symbol: &Symbol| symbol.category() == Some(Category::Space);
    // In a language without whitespace, an added space would make another sentence.
    let may_space = vocabulary.symbols.iter().any(|it| is_space(it) && it.definition.is_some());
    let (mut text, mut space, mut is_at_repair) = (String::new(), "", false);
    for node in leaves {
        let SyntaxNode { site, mark, .. } = parse.tree[node];
        let word = parse.text(node, source, vocabulary);
        if is_space(&vocabulary[site]) {
            space = word;
            continue;
        }
        is_at_repair |= mark != Mark::Typed;
        if mark == Mark::Skipped || word.is_empty() {
            continue;
        }
        if is_at_repair && may_space && space.is_empty() && wants_space(&text, word, source) {
            space = " ";
        }
        text.extend([if text.is_empty() { "" } else { space }, word]);
        (space, is_at_repair) = ("", mark != Mark::Typed);
    }
    text
}

/// Whether two pieces that a repair brought together would read as one word, or look cramped.
fn wants_space(before: &str, after: &str, source: &str) -> bool {
    let is_one_word =
        before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric);
    let is_snug = before.ends_with(['(', '[']) || after.starts_with([')', ']', ';', ',']);
    is_one_word || (source.contains(' ') && !is_snug)
}
