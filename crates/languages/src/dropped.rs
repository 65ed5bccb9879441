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
    let is_link = |node: NodeId| {
        syntax.symbol(node).role == Role::Rule && syntax.parts(node).take(2).count() == 1
    };
    let kinds = [
        (parentheses, "parentheses"),
        (punctuation, "punctuation"),
        (has_lost_keywords, "keywords"),
        (spaces, "spaces"),
        (comments, "comments"),
        (syntax.parse.tree.subtree(NodeId::ROOT).any(is_link), "nodes with one child"),
    ];
    let names: Vec<String> = kinds
        .iter()
        .filter(|(is_dropped, _)| *is_dropped)
        .map(|(_, name)| (*name).to_owned())
        .collect();
    if names.is_empty() { "nothing".to_owned() } else { list(&names, "and") }
}
