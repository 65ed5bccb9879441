//! One selection for all views: what a target in one view is in each of the others.

use crate::reading::Reading;
use base::syntax::{Category, Mark, SiteId, SymbolId, Token};
use base::{NodeId, Span, Tree};
use languages::Syntax;
use protocol::{Request, Target};

/// How many rules up a dropped token looks for the AST node that it helped to make.
const DROPPED_REACH: usize = 3;

pub struct Focus<'a> {
    /// What the views follow.
    pub selected: Spot,
    /// What they light: the hovered spot, or else the selected one.
    pub lit: Spot,
    pub resolver: Resolver<'a>,
}

/// One thing, as each view has it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Spot {
    pub source: Option<Span>,
    /// The token, if it is one; or else the first that it covers.
    pub token: Option<Token>,
    pub parse_node: Option<NodeId>,
    pub ast_node: Option<NodeId>,
    /// Where the grammar uses and defines it, the more telling place first.
    pub grammar: Vec<Span>,
    /// For a place in the grammar, all that it matched. The fields above are the nearest of these.
    pub uses: Option<Uses>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Uses {
    Site(SiteId),
    Symbol(SymbolId),
}

impl Uses {
    pub fn includes(self, node: NodeId, syntax: Syntax<'_>) -> bool {
        let site = syntax.parse.tree[node].site;
        match self {
            Uses::Site(wanted) => site == wanted,
            Uses::Symbol(wanted) => syntax.vocabulary.site(site).symbol == wanted,
        }
    }
}

impl<'a> Focus<'a> {
    /// Places in the grammar mean something only while the text on screen is the one that was read.
    pub fn new(reading: &'a Reading, request: &Request, is_grammar_current: bool) -> Focus<'a> {
        let shows_spaces = request.tokens.is_some_and(|tokens| tokens.with_trivia)
            || request.parse_tree.as_ref().is_some_and(|tree| tree.options.with_trivia);
        let resolver = Resolver { reading, caret: request.caret, is_grammar_current, shows_spaces };
        let selected = resolver.resolve(request.selection);
        let selected = selected.or_else(|| resolver.enclosing_rule(request.selection));
        let selected = selected.unwrap_or_default();
        let is_on_hidden_space = |target: &Target| match *target {
            Target::Source(span) => reading.tokens_in(span).iter().all(|it| resolver.hides(it)),
            _ => false,
        };
        let hover = request.hover.filter(|target| !is_on_hidden_space(target));
        let lit = hover.and_then(|it| resolver.resolve(it)).unwrap_or_else(|| selected.clone());
        Focus { selected, lit, resolver }
    }
}

#[derive(Clone, Copy)]
pub struct Resolver<'a> {
    reading: &'a Reading,
    caret: u32,
    is_grammar_current: bool,
    shows_spaces: bool,
}

impl Resolver<'_> {
    /// A target may be left over from an earlier text, so it need not name anything.
    pub fn resolve(&self, target: Target) -> Option<Spot> {
        match target {
            Target::Source(span) => self.in_source(span),
            Target::Grammar(span) => self.in_grammar(span),
            Target::ParseNode(node) => self.at_parse_node(node),
            Target::AstNode(node) => self.at_ast_node(node),
            Target::Part(_) => self.in_source(Span::at(self.caret)),
        }
    }

    /// Where a large tree unfolds for a target, which is near the caret if it names no node.
    pub fn resolve_or_caret(&self, target: Target) -> Spot {
        let spot = self.resolve(target).filter(|spot| spot.parse_node.is_some());
        spot.or_else(|| self.in_source(Span::at(self.caret))).unwrap_or_default()
    }

    /// A caret in the grammar that is on no symbol still is in some rule.
    fn enclosing_rule(&self, target: Target) -> Option<Spot> {
        let Target::Grammar(caret) = target else { return None };
        let names = self.reading.vocabulary().symbols.iter().filter_map(|it| it.definition);
        self.in_grammar(names.filter(|name| name.start <= caret.start).max()?)
    }

    fn hides(&self, token: &Token) -> bool {
        !self.shows_spaces && self.reading.symbol(token).category() == Some(Category::Space)
    }

    fn in_source(&self, span: Span) -> Option<Spot> {
        let covered = if span.is_empty() { &[] } else { self.reading.tokens_in(span) };
        let is_solid = |token: &&Token| !self.reading.is_trivia(token);
        let solid = covered.iter().find(is_solid).zip(covered.iter().rfind(is_solid));
        let (first, last) = solid.or_else(|| {
            let shown = covered.iter().find(|token| !self.hides(token));
            shown.or_else(|| self.token_at_caret(span.start)).map(|token| (token, token))
        })?;
        match (self.reading.node_of(first), self.reading.node_of(last)) {
            (Some(first), Some(last)) => {
                self.at_parse_node(common_ancestor(&self.reading.parse()?.tree, first, last))
            }
            _ => Some(Spot {
                source: Some(first.span.join(last.span)),
                token: Some(*first),
                grammar: self.in_current_grammar([self.reading.symbol(first).definition, None]),
                ..Spot::default()
            }),
        }
    }

    /// Between two tokens, the one just typed, unless it is a bracket or space beside a word.
    fn token_at_caret(&self, offset: u32) -> Option<&Token> {
        let tokens = self.reading.tokens();
        let (before, after) = tokens.split_at(tokens.partition_point(|it| it.span.end <= offset));
        let weight = |token: &&Token| match self.reading.symbol(token).category() {
            Some(Category::Space) => 0,
            Some(Category::Punctuation | Category::Comment) => 1,
            _ => 2,
        };
        let touching = match after.first() {
            Some(inside) if inside.span.start < offset => Some(inside),
            next => next.into_iter().chain(before.last()).max_by_key(weight),
        };
        touching.filter(|token| !self.hides(token)).or_else(|| {
            let is_shown = |token: &&Token| !self.hides(token);
            let (previous, next) = (before.iter().rfind(is_shown), after.iter().find(is_shown));
            let is_indentation = |previous: &&Token| {
                let line = |offset: u32| self.reading.position(offset).line;
                line(previous.span.end) < line(offset.min(self.reading.source.len() as u32))
            };
            previous.filter(|previous| !is_indentation(previous)).or(next).or(previous)
        })
    }

    fn at_parse_node(&self, node: NodeId) -> Option<Spot> {
        let Syntax { parse, vocabulary, .. } = self.reading.syntax()?;
        if node.index() >= parse.tree.node_count() {
            return None;
        }
        let site = parse.tree[node].site;
        let (used, defined) = (vocabulary.site(site).span, vocabulary[site].definition);
        let is_token = vocabulary[site].category().is_some();
        let span =
            if is_token { parse.tree[node].span } else { parse.tight_span(node, vocabulary) };
        Some(Spot {
            source: Some(span),
            token: self.reading.tokens_in(span).first().copied().filter(|_| !span.is_empty()),
            parse_node: Some(node),
            ast_node: self.ast_node_for(node),
            grammar: self.in_current_grammar(if is_token {
                [used, defined]
            } else {
                [defined, used]
            }),
            uses: None,
        })
    }

    fn in_current_grammar(&self, places: [Option<Span>; 2]) -> Vec<Span> {
        places.into_iter().flatten().filter(|_| self.is_grammar_current).collect()
    }

    /// The smallest part of the AST that holds all that a parse node gave rise to.
    fn ast_node_for(&self, node: NodeId) -> Option<NodeId> {
        let (syntax, ast) = (self.reading.syntax()?, &self.reading.ast.as_ref()?.tree);
        let tree = &syntax.parse.tree;
        if !syntax.parse.is_significant(node, syntax.vocabulary) {
            return None;
        }
        let made_from = |outer: NodeId| {
            let is_inside = |&inner: &NodeId| tree.contains(outer, ast[inner].anchor);
            let first = ast.subtree(NodeId::ROOT).find(is_inside)?;
            Some(common_ancestor(ast, first, ast.subtree(NodeId::ROOT).rfind(is_inside)?))
        };
        made_from(node).or_else(|| {
            let is_token = syntax.vocabulary[tree[node].site].category().is_some();
            let ancestors = tree.path_to(node).into_iter().rev().skip(1);
            ancestors.take(if is_token { DROPPED_REACH } else { 0 }).find_map(made_from)
        })
    }

    fn at_ast_node(&self, node: NodeId) -> Option<Spot> {
        let (tree, ast) = (&self.reading.parse()?.tree, &self.reading.ast.as_ref()?.tree);
        let found = (node.index() < ast.node_count()).then(|| ast[node])?;
        let path = tree.path_to(found.anchor);
        let whole = path.into_iter().rfind(|&outer| tree[outer].span.covers(found.span));
        let spot = self.at_parse_node(whole.unwrap_or(found.anchor))?;
        let own_token = self.at_parse_node(found.anchor)?.token;
        Some(Spot { source: Some(found.span), ast_node: Some(node), token: own_token, ..spot })
    }

    fn in_grammar(&self, span: Span) -> Option<Spot> {
        let syntax = self.reading.syntax().filter(|_| self.is_grammar_current)?;
        let vocabulary = syntax.vocabulary;
        let sites = vocabulary.sites.iter().enumerate().filter_map(|(index, site)| {
            Some((Uses::Site(SiteId(index as u16)), site.span?, vocabulary[site.symbol].definition))
        });
        let rules = vocabulary.symbols.iter().enumerate().filter_map(|(index, symbol)| {
            Some((Uses::Symbol(SymbolId(index as u16)), symbol.definition?, None))
        });
        let (uses, place, defined) = sites.chain(rules).find(|(_, place, _)| place.covers(span))?;
        let tree = &syntax.parse.tree;
        let distance = |&node: &NodeId| {
            let Span { start, end } = tree[node].span;
            start.saturating_sub(self.caret) + self.caret.saturating_sub(end)
        };
        let matched = tree.subtree(NodeId::ROOT).rev();
        let nearest = matched
            .filter(|&node| tree[node].mark != Mark::Skipped && uses.includes(node, syntax))
            .min_by_key(distance);
        let spot = nearest.and_then(|node| self.at_parse_node(node)).unwrap_or_default();
        let grammar = self.in_current_grammar([Some(place), defined]);
        Some(Spot { grammar, uses: Some(uses), ..spot })
    }
}

fn common_ancestor<T>(tree: &Tree<T>, first: NodeId, last: NodeId) -> NodeId {
    if tree.contains(first, last) {
        return first;
    }
    tree.path_to(first).into_iter().rfind(|&outer| tree.contains(outer, last)).unwrap_or(first)
}
