//! A source as one language reads it: tokens, parse tree and AST.

mod textbook;

pub use textbook::parse_any;

use crate::messages;
use crate::tree::Search;
use base::syntax::{Mark, Parse, Symbol, Token, Vocabulary};
use base::{Diagnostic, LineIndex, NodeId, Position, Span};
use languages::{Ast, Language, Syntax, Variables};
use protocol::{Document, SourceView, Verdict};
use std::any::Any;
use std::rc::Rc;

pub struct Reading {
    pub language: Rc<dyn Language>,
    pub source: String,
    pub lines: LineIndex,
    outcome: Outcome,
    pub ast: Option<Ast>,
    pub view: SourceView,
    pub parse_search: Search,
    pub ast_search: Search,
}

/// Parses a document's source. It is given the earlier outcome if the language and the source are the same.
pub type Parser = fn(&dyn Language, &Document, Option<Outcome>) -> Outcome;

/// A parse, and whatever came with it. The core engine so has no code for a forest, even to drop one.
pub trait Parsed: Any {
    fn parse(&self) -> &Parse;
}

impl Parsed for Parse {
    fn parse(&self) -> &Parse {
        self
    }
}

pub enum Outcome {
    Parsed(Box<dyn Parsed>),
    /// The parse is past a limit, or there is just a lexer. The tokens may still be known.
    Refused(Vec<Diagnostic>, Vec<Token>),
}

impl Reading {
    /// Keeps the earlier parse if only the values changed.
    pub fn new(
        language: Rc<dyn Language>,
        document: Document,
        parser: Parser,
        earlier: Option<Reading>,
    ) -> Reading {
        let reusable = earlier.filter(|earlier| {
            Rc::ptr_eq(&earlier.language, &language) && earlier.source == document.source
        });
        let (lines, kept) = match reusable {
            Some(earlier) => (earlier.lines, Some(earlier.outcome)),
            None => (LineIndex::new(&document.source), None),
        };
        let outcome = parser(&*language, &document, kept);
        let values: Variables = document.values.into_iter().collect();
        let mut reading = Reading {
            language,
            source: document.source,
            lines,
            outcome,
            ast: None,
            view: SourceView::default(),
            parse_search: Search::default(),
            ast_search: Search::default(),
        };
        reading.ast =
            reading.parse().map(|parse| reading.language.ast(&reading.source, parse, &values));
        reading.view = SourceView {
            verdict: reading.verdict(),
            token_count: reading.tokens().iter().filter(|it| !reading.is_trivia(it)).count() as u32,
            messages: messages::first(reading.diagnostics(), &reading.source, &reading.lines),
        };
        reading
    }

    fn verdict(&self) -> Verdict {
        let Some(parse) = self.parse() else { return Verdict::Refused };
        let mut leaves =
            parse.tree.subtree(NodeId::ROOT).rev().take_while(|&node| parse.tree.is_leaf(node));
        if !parse.is_accepted() {
            Verdict::Rejected
        } else if leaves.any(|node| parse.tree[node].mark == Mark::Unread) {
            Verdict::AcceptedInPart
        } else {
            Verdict::Accepted
        }
    }

    pub fn vocabulary(&self) -> &Vocabulary {
        self.language.vocabulary()
    }

    pub fn parse(&self) -> Option<&Parse> {
        match &self.outcome {
            Outcome::Parsed(parsed) => Some(parsed.parse()),
            Outcome::Refused(..) => None,
        }
    }

    pub fn syntax(&self) -> Option<Syntax<'_>> {
        Some(Syntax { source: &self.source, parse: self.parse()?, vocabulary: self.vocabulary() })
    }

    pub fn tokens(&self) -> &[Token] {
        match &self.outcome {
            Outcome::Parsed(parsed) => &parsed.parse().tokens,
            Outcome::Refused(_, tokens) => tokens,
        }
    }

    /// The tokens that have a character in `span`.
    pub fn tokens_in(&self, span: Span) -> &[Token] {
        let tokens = self.tokens();
        let rest = &tokens[tokens.partition_point(|token| token.span.end <= span.start)..];
        &rest[..rest.partition_point(|token| token.span.start < span.end)]
    }

    pub fn symbol(&self, token: &Token) -> &Symbol {
        &self.vocabulary()[token.symbol]
    }

    pub fn is_trivia(&self, token: &Token) -> bool {
        self.symbol(token).is_trivia()
    }

    /// A token's node in the parse tree.
    pub fn node_of(&self, token: &Token) -> Option<NodeId> {
        let tree = &self.parse()?.tree;
        // In preorder, nodes start in the order of the source.
        let (mut low, mut high) = (0, tree.node_count() as u32);
        while low < high {
            let middle = low.midpoint(high);
            if tree[NodeId(middle)].span.start <= token.span.start {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        let candidates = (0..low).rev().map(NodeId);
        let is_token = |&node: &NodeId| {
            tree[node].span == token.span && self.vocabulary()[tree[node].site].category().is_some()
        };
        let starts_here = |&node: &NodeId| tree[node].span.start == token.span.start;
        candidates.take_while(starts_here).filter(is_token).last()
    }

    pub fn diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        let syntax = match &self.outcome {
            Outcome::Parsed(parsed) => &parsed.parse().diagnostics,
            Outcome::Refused(diagnostics, _) => diagnostics,
        };
        syntax.iter().chain(self.ast.iter().flat_map(|ast| &ast.diagnostics))
    }

    pub fn position(&self, offset: u32) -> Position {
        self.lines.position(&self.source, offset)
    }
}

impl Outcome {
    fn refused(refusal: Diagnostic, language: &dyn Language, source: &str) -> Outcome {
        let tokens = language.scan(source).map(|scan| scan.tokens).unwrap_or_default();
        Outcome::Refused(vec![refusal], tokens)
    }
}

/// A [`Parser`] that keeps one tree.
pub fn parse(language: &dyn Language, document: &Document, kept: Option<Outcome>) -> Outcome {
    kept.unwrap_or_else(|| match language.parse(&document.source) {
        Ok(parse) => Outcome::Parsed(Box::new(parse)),
        Err(refusal) => Outcome::refused(refusal, language, &document.source),
    })
}
