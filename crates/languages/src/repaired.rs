//! Says which sentence a repaired tree is for.

use crate::ast::Syntax;
use base::syntax::{Category, Mark, Symbol, SyntaxNode};
use base::{NodeId, words};

/// A repaired sentence is spelt out if the source has no more bytes than this.
const SHORT: usize = 32;

/// The kind of token that separates the terminals of a textbook's grammar.
pub(crate) const WHITESPACE: &str = "whitespace";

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
    let separates = |it: &Symbol| it.definition.is_some() || it.name == WHITESPACE;
    let may_space = vocabulary.symbols.iter().any(|it| is_space(it) && separates(it));
    let mut last: Option<(&str, &Symbol)> = None;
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
        let next = (word, &vocabulary[site]);
        let is_cramped = |last| wants_space([last, next], syntax);
        if is_at_repair && may_space && space.is_empty() && last.is_some_and(is_cramped) {
            space = " ";
        }
        last = Some(next);
        text.extend([if text.is_empty() { "" } else { space }, word]);
        (space, is_at_repair) = ("", mark != Mark::Typed);
    }
    text
}

/// Whether two pieces that a repair brought together would read as one word, or look cramped.
fn wants_space(pair: [(&str, &Symbol); 2], syntax: Syntax<'_>) -> bool {
    let [(before, _), (after, _)] = pair;
    let is_letter = |(word, symbol): &(&str, &Symbol)| word.len() == 1 && symbol.spelling.is_some();
    let is_keyword = |piece: &(&str, &Symbol)| {
        piece.1.category() == Some(Category::Keyword) && !is_letter(piece)
    };
    let is_one_word = before.ends_with(char::is_alphanumeric)
        && after.starts_with(char::is_alphanumeric)
        && !pair.iter().all(is_letter);
    let mut spellings = syntax.vocabulary.symbols.iter().filter_map(|it| it.spelling.as_deref());
    let is_one_token = spellings.any(|spelling| {
        let rest = spelling.strip_prefix(before).and_then(|rest| rest.chars().next());
        rest.is_some_and(|next| after.starts_with(next))
    });
    let is_snug = before.ends_with(['(', '[']) || after.starts_with([')', ']', ';', ',']);
    let is_airy = syntax.source.contains(' ') || pair.iter().any(is_keyword);
    is_one_word || is_one_token || (is_airy && !is_snug)
}
