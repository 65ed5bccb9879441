mod against_pest;
mod grammar_errors;
mod limits;
mod repairs;
mod trace;

use base::syntax::{Mark, Parse};
use base::{Diagnostic, LineIndex, NodeId};
use peg::Parser;

fn parser(grammar: &str) -> Parser {
    let grammar = peg::read(grammar).unwrap();
    let start = grammar.default_start();
    Parser::new(grammar, start)
}

/// Diagnostics as a student reads them, each with the text that its fix gives.
fn show(text: &str, diagnostics: &[Diagnostic]) -> String {
    let lines = LineIndex::new(text);
    let mut shown = String::new();
    for diagnostic in diagnostics {
        shown +=
            &format!("{} {}\n", lines.position(text, diagnostic.span.start), diagnostic.message);
        if let Some(hint) = &diagnostic.hint {
            shown += &format!("  hint: {hint}\n");
        }
        if let Some(fix) = &diagnostic.fix {
            let mut fixed = text.to_owned();
            fixed.replace_range(fix.span.range(), &fix.text);
            shown += &format!("  {}: {}\n", fix.label, fixed.replace('\n', "⏎"));
        }
    }
    shown
}

fn assert_lossless(parse: &Parse, source: &str) {
    let tree = &parse.tree;
    let leaves = tree.subtree(NodeId::ROOT).filter(|&node| tree.is_leaf(node));
    assert_eq!(leaves.map(|node| tree[node].span.of(source)).collect::<String>(), source);
    assert_eq!(parse.tokens.iter().map(|token| token.span.of(source)).collect::<String>(), source);
    for node in tree.subtree(NodeId::ROOT) {
        assert!(tree.children(node).all(|child| tree[node].span.covers(tree[child].span)));
        assert!(tree[node].mark != Mark::Inserted || tree[node].span.is_empty());
    }
}
