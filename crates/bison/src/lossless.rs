//! A run as a tree whose leaves spell the source.

use crate::GrammarFile;
use crate::run::{Kind, Run};
use base::syntax::{Mark, SiteId, SymbolId, SyntaxNode, Token, Vocabulary};
use base::{Span, Tree};
use cfg::RuleId;

/// How a vocabulary numbers the grammar.
pub struct Sites<'a> {
    /// The site with a symbol's own number is one of that symbol.
    pub vocabulary: &'a Vocabulary,
    /// For each rule, the site of its first symbol. Those of the others follow it.
    pub first_sites: &'a [u16],
    pub root: SiteId,
    /// The kind of text that the scanner passes over, though it is a mistake.
    pub unmatched: Option<SymbolId>,
}

/// The node of a mid-rule action, which is hidden.
const HIDDEN: u32 = u32::MAX;

struct Leaves<'a> {
    tokens: std::slice::Iter<'a, Token>,
    /// For each kind of token that the parser does not get, the mark of its leaves.
    passed_over: Vec<Option<Mark>>,
    /// The significant tokens so far.
    count: u32,
    covered: u32,
    /// In postorder, each with the index of its first descendant.
    nodes: Vec<(SyntaxNode, u32)>,
}

impl Leaves<'_> {
    #[inline]
    fn push(&mut self, span: Span, site: SiteId, mark: Mark) {
        self.nodes.push((SyntaxNode { span, site, mark }, self.nodes.len() as u32));
        self.covered = span.end;
    }

    /// Adds the next significant token, and the trivia before it.
    #[inline]
    fn take(&mut self, mark: Mark) {
        while let Some(&Token { span, symbol }) = self.tokens.next() {
            let passed_over = self.passed_over[usize::from(symbol.0)];
            self.push(span, SiteId(symbol.0), passed_over.unwrap_or(mark));
            if passed_over.is_none() {
                break;
            }
        }
        self.count += 1;
    }

    #[inline]
    fn skip_to(&mut self, count: u32) {
        while self.count < count {
            self.take(Mark::Skipped);
        }
    }
}

impl Run {
    /// For a complete run over the significant ones of `tokens`. An `error` token is an inserted
    /// leaf, and the tokens that it stands for are skipped ones after it.
    pub fn lossless(
        &self,
        file: &GrammarFile,
        tokens: &[Token],
        sites: &Sites<'_>,
    ) -> Tree<SyntaxNode> {
        let grammar = &file.grammar;
        let symbols = sites.vocabulary.symbols.iter();
        let mut passed_over =
            Vec::from_iter(symbols.map(|it| it.is_trivia().then_some(Mark::Typed)));
        if let Some(SymbolId(unmatched)) = sites.unmatched {
            passed_over[usize::from(unmatched)] = Some(Mark::Skipped);
        }
        let mut leaves = Leaves {
            tokens: tokens.iter(),
            passed_over,
            count: 0,
            covered: 0,
            nodes: Vec::with_capacity(self.nodes.len() + tokens.len() / 2),
        };
        // For each symbol on the parser's stack, its node and where its subtree starts.
        let mut stack: Vec<(u32, u32)> = Vec::new();
        for built in &self.nodes {
            let next = leaves.nodes.len() as u32;
            match built.kind {
                Kind::Token => {
                    leaves.skip_to(built.end - 1);
                    leaves.take(Mark::Typed);
                    let own = leaves.nodes.len() as u32 - 1;
                    stack.push((own, own));
                }
                Kind::Error | Kind::End => {
                    let mark = if built.kind == Kind::End { Mark::Typed } else { Mark::Inserted };
                    leaves.push(Span::at(leaves.covered), sites.root, mark);
                    leaves.skip_to(built.end);
                    stack.push((next, next));
                }
                Kind::Rule(number) => {
                    let rule = &grammar[RuleId(number.into())];
                    if grammar[rule.left].is_helper {
                        stack.push((HIDDEN, next));
                        continue;
                    }
                    let height = stack.len() - rule.right.len();
                    let first = stack.get(height).map_or(next, |child| child.1);
                    for (site, &(child, _)) in
                        (sites.first_sites[usize::from(number)]..).zip(&stack[height..])
                    {
                        if child != HIDDEN {
                            leaves.nodes[child as usize].0.site = SiteId(site);
                        }
                    }
                    stack.truncate(height);
                    stack.push((next, first));
                    let start = leaves
                        .nodes
                        .get(first as usize)
                        .map_or(leaves.covered, |it| it.0.span.start);
                    let span = Span::new(start, leaves.covered);
                    leaves
                        .nodes
                        .push((SyntaxNode { span, site: sites.root, mark: Mark::Typed }, first));
                }
            }
        }
        leaves.nodes.pop();
        while leaves.tokens.len() > 0 {
            leaves.take(Mark::Skipped);
        }
        let root =
            SyntaxNode { span: Span::new(0, leaves.covered), site: sites.root, mark: Mark::Typed };
        leaves.nodes.push((root, 0));
        Tree::of_postorder(&leaves.nodes)
    }
}
