//! Says what an AST left out of this parse tree.

use crate::ast::{AstNode, Syntax};
use base::syntax::{Category, Role};
use base::words::list;
use base::{NodeId, Tree};

pub fn dropped(ast: &Tree<AstNode>, syntax: Syntax<'_>) -> String {
    let (mut parentheses, mut punctuation, mut keywords, mut spaces, mut comments) =
        (false, false, 0, false, false);
    for token in &syntax.parse.tokens {
        match syntax.vocabulary[token.symbol].category() {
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
    let is_keyword =
        |node: &NodeId| syntax.symbol(ast[*node].anchor).category() == Some(Category::Keyword);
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
