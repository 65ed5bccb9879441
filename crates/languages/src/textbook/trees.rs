//! The trees of a forest as lossless parse trees, and where two of them differ.

use super::ContextFree;
use super::input::Input;
use super::parses::{Parses, budget, past_limit};
use crate::{Language, Syntax, Variables};
use base::syntax::{Mark, Parse, SiteId, SyntaxNode, Token};
use base::words::{list, quoted};
use base::{Diagnostic, NodeId, OverBudget, Span, Tree, TreeBuilder, Visit, limits};
use cfg::{Cause, ParseTree, RuleId, Symbol};

/// The most children of a node that a sentence lists.
const CHILDREN_LISTED: usize = 7;

/// One of the trees of an input.
pub struct NthTree {
    pub parse: Parse,
    /// The same tree by the rules that it uses, with EBNF's helpers. Derivations are made from this.
    pub rules: ParseTree,
}

/// The first place where two trees differ.
pub struct Difference {
    /// That place in each tree's [`Parse`].
    pub nodes: [NodeId; 2],
    pub sentence: String,
}

impl ContextFree {
    /// The tree at `index`, from 0, if the input has that many.
    pub fn tree(&self, parses: &Parses, index: u32) -> Result<Option<NthTree>, Diagnostic> {
        let Ok(forest) = &parses.forest else { return Ok(None) };
        let limit = |_| past_limit("picking that tree of");
        let Some(rules) = forest.tree(index, &mut budget()).map_err(limit)? else {
            return Ok(None);
        };
        if self.generated.is_some() {
            return Ok(Some(NthTree { parse: parses.first.clone(), rules }));
        }
        let parse = Parse {
            tree: self.lossless(&rules, &parses.input).map_err(limit)?,
            tokens: parses.input.tokens.clone(),
            diagnostics: parses.first.diagnostics.clone(),
            is_repaired: false,
        };
        Ok(Some(NthTree { parse, rules }))
    }

    /// What a tree works out to, if it is arithmetic.
    pub fn value(&self, source: &str, parse: &Parse, variables: &Variables) -> Option<String> {
        let syntax = Syntax { source, parse, vocabulary: self.vocabulary() };
        self.ast(source, parse, variables).describe(NodeId::ROOT, syntax).value
    }

    /// `None` if the two are the same tree.
    pub fn difference(&self, source: &str, trees: [&NthTree; 2]) -> Option<Difference> {
        let (grammar, vocabulary) = (self.grammar(), self.vocabulary());
        let found = cfg::first_difference(grammar, &trees[0].rules, &trees[1].rules)?;
        let [first, second] = trees.map(|NthTree { parse, .. }| {
            let mut nodes =
                parse.tree.subtree(NodeId::ROOT).filter(|&it| parse.is_significant(it, vocabulary));
            Some((Syntax { source, parse, vocabulary }, nodes.nth(found.node.index())?))
        });
        let (first, second) = (first?, second?);
        let rule = |rule: RuleId| format!("`{}`", grammar.spell_rule(rule));
        let place = phrase(first.0, first.1);
        let sentence = match found.cause {
            Cause::Children => {
                let parts = |words: fn(Syntax<'_>, NodeId) -> String| {
                    [first, second].map(|(syntax, node)| children(syntax, node, words))
                };
                // The symbols are named only where the parts' texts do not tell the two apart.
                let [one, other] =
                    Some(parts(text)).filter(|it| it[0] != it[1]).unwrap_or_else(|| parts(phrase));
                format!("They differ at {place}. One makes it of {one}; the other, of {other}.")
            }
            Cause::TwinRules(one, other) => format!(
                "They look the same, but for {place} one uses {} and the other a second rule, {}.",
                rule(one),
                rule(other)
            ),
            Cause::Helpers(_) => format!(
                "They look the same, but for {place} the repetitions and options of its rule match in two ways."
            ),
        };
        Some(Difference { nodes: [first.1, second.1], sentence })
    }

    /// Trivia goes as high in the tree as it can, so that no rule's span starts or ends with it.
    pub(super) fn lossless(
        &self,
        tree: &ParseTree,
        input: &Input,
    ) -> Result<Tree<SyntaxNode>, OverBudget> {
        if tree.node_count() > limits::TREE_NODES {
            return Err(OverBudget);
        }
        let (grammar, symbols) = (self.grammar(), &self.symbols);
        let typed = |span: Span, site: SiteId| SyntaxNode { span, site, mark: Mark::Typed };
        let mut nodes = TreeBuilder::<SyntaxNode>::with_capacity(
            tree.node_count() + input.tokens.len() - input.symbols.len(),
        );
        let (mut tokens, mut covered) = (input.tokens.iter().peekable(), 0);
        let is_trivia = |token: &&Token| symbols.vocabulary[token.symbol].is_trivia();
        // Each open rule, with its number of children so far and its node, if it has one.
        let mut open: Vec<(RuleId, usize, Option<NodeId>)> = Vec::new();
        for visit in tree.walk(NodeId::ROOT) {
            let node = match visit {
                Visit::Enter(node) => tree[node],
                Visit::Leave(node) => {
                    if let Some((_, _, Some(shown))) = open.pop_if(|_| tree[node].rule.is_some()) {
                        nodes.close(shown).span.end = covered;
                    }
                    continue;
                }
            };
            let site = open.last_mut().map(|(rule, children, _)| {
                *children += 1;
                symbols.site(*rule, *children - 1)
            });
            while let Some(trivia) =
                tokens.next_if(|it| site.is_some() && node.start < node.end && is_trivia(it))
            {
                nodes.push(typed(trivia.span, SiteId(trivia.symbol.0)));
                covered = trivia.span.end;
            }
            let site = site.unwrap_or(SiteId(symbols.id(Symbol::Nonterminal(grammar.start())).0));
            if let Some(rule) = node.rule {
                let is_shown = !grammar[grammar[rule].left].is_helper;
                open.push((rule, 0, is_shown.then(|| nodes.push(typed(Span::at(covered), site)))));
            } else if let Some(&Token { span, symbol }) = tokens.next() {
                nodes.push(typed(
                    span,
                    if symbol == symbols.unexpanded { SiteId(symbol.0) } else { site },
                ));
                covered = span.end;
            }
        }
        for trivia in tokens {
            nodes.push(typed(trivia.span, SiteId(trivia.symbol.0)));
            covered = trivia.span.end;
        }
        nodes.close(NodeId::ROOT).span.end = covered;
        Ok(nodes.finish())
    }
}

/// `` `+` ``, or ``the `exp` for `5 * y` ``.
fn phrase(syntax: Syntax<'_>, node: NodeId) -> String {
    let (symbol, text) = (syntax.symbol(node), syntax.span(node).of(syntax.source));
    match symbol.category() {
        Some(_) => quoted(text),
        None if text.trim().is_empty() => format!("an empty {}", quoted(&symbol.name)),
        None => format!("the {} for {}", quoted(&symbol.name), quoted(text)),
    }
}

fn text(syntax: Syntax<'_>, node: NodeId) -> String {
    let text = syntax.span(node).of(syntax.source);
    if text.trim().is_empty() { phrase(syntax, node) } else { quoted(text) }
}

fn children(syntax: Syntax<'_>, node: NodeId, words: fn(Syntax<'_>, NodeId) -> String) -> String {
    let mut parts = syntax.parts(node);
    let mut phrases =
        Vec::from_iter(parts.by_ref().take(CHILDREN_LISTED).map(|part| words(syntax, part)));
    phrases.extend(parts.next().map(|_| "more".to_owned()));
    if phrases.is_empty() { "nothing".to_owned() } else { list(&phrases, "and") }
}
