//! Says what an AST left out of this parse tree.

use crate::ast::{AstNode, Syntax};
use base::syntax::{Category, Mark, Role};
use base::words::list;
use base::{NodeId, Tree};

pub fn dropped(ast: &Tree<AstNode>, syntax: Syntax<'_>) -> String {
    let (mut parentheses, mut punctuation, mut keywords, mut spaces, mut comments) =
        (false, false, 0, false, false);
    let (tree, mut covered) = (&syntax.parse.tree, 0);
    // Neither what a repair skipped, nor the parts of a token.
    for token in
        tree.subtree(NodeId::ROOT).map(|node| tree[node]).filter(|node| node.mark == Mark::Typed)
    {
        let category =
            syntax.vocabulary[token.site].category().filter(|_| token.span.end > covered);
        covered = category.map_or(covered, |_| token.span.end);
        match category {
            Some(Category::Punctuation) if matches!(token.span.of(syntax.source), "(" | ")") => {
                parentheses = true
            }
            Some(Category::Punctuation) => punctuation = true,
            Some(Category::Keyword) => keywords += 1,
            Some(Category::Space) => spaces = true,
            Some(Category::Comment) => comments = true,
            _ => {}
        }
    }
    let is_keyword = |node: &NodeId| {
        let anchor = ast[*node].anchor;
        syntax
            .symbol(syntax.parts(anchor).next().filter(|_| ast.is_leaf(*node)).unwrap_or(anchor))
            .category()
            == Some(Category::Keyword)
    };
    let has_lost_keywords =
        keywords > 0 && ast.subtree(NodeId::ROOT).filter(is_keyword).count() < keywords;
    // How many nodes of rules have no part, one, and more.
    let (mut rules, mut kept_empty, mut kept_inner) = ([0; 3], 0, 0);
    let width = |node: NodeId| {
        (syntax.symbol(node).role == Role::Rule).then(|| syntax.parts(node).take(2).count())
    };
    tree.subtree(NodeId::ROOT).filter_map(width).for_each(|width| rules[width] += 1);
    for node in ast.subtree(NodeId::ROOT) {
        let width = width(ast[node].anchor);
        kept_empty += usize::from(width == Some(0));
        kept_inner += usize::from(width == Some(2) || !ast.is_leaf(node));
    }
    let kinds = [
        (parentheses, "parentheses"),
        (punctuation, "punctuation"),
        (has_lost_keywords, "keywords"),
        (spaces, "spaces"),
        (comments, "comments"),
        (rules[0] > kept_empty, "nodes that derive ε"),
        (rules[1] > 0, "nodes with one child"),
    ];
    let names: Vec<String> = kinds
        .iter()
        .filter(|(is_dropped, _)| *is_dropped)
        .map(|(_, name)| (*name).to_owned())
        .collect();
    match names.is_empty() {
        true if rules[2] > kept_inner => "nodes merged into their parents".to_owned(),
        true => "nothing".to_owned(),
        false => list(&names, "and"),
    }
}
