//! A pest grammar as a [`Language`].

use crate::Language;
use crate::ast::{Ast, Syntax, Variables};
use crate::automatic;
use crate::built_in::{BuiltIn, Extras};
use crate::tables::{Derived, Prepared, Tables};
use automata::NamedDfa;
use base::syntax::{Category, Mark, Parse, Scan, SymbolId, Token, Vocabulary};
use base::words::{nearest, quoted};
use base::{Diagnostic, NodeId, OrderBy, Span, limits, lookalike};
use peg::Parser;
use peg::grammar::{Grammar, Modifier, RuleId};

/// The language of a pest grammar. A built-in's own grammar gives that built-in.
pub fn from_pest(grammar: &str, start: Option<&str>) -> Result<Box<dyn Language>, Vec<Diagnostic>> {
    Ok(Box::new(PestLanguage::new(grammar, start)?))
}

/// `expr` as it was compiled at build time. A program that calls only this needs no grammar reader,
/// no Unicode tables, no way to derive a table and no other language, so it is much smaller.
pub fn prepared_expr() -> Box<dyn Language> {
    let bytes = include_bytes!(concat!(env!("OUT_DIR"), "/expr.bin"));
    let (parser, tokens, scanner) =
        postcard::from_bytes(bytes).expect("the build script wrote these");
    let (tables, extras) =
        (Box::new(Prepared { tokens, scanner }), const { BuiltIn::Expr.extras() });
    Box::new(PestLanguage { parser, warnings: Vec::new(), is_built_in: true, extras, tables })
}

pub struct PestLanguage {
    parser: Parser,
    warnings: Vec<Diagnostic>,
    /// A built-in is defined by its scanner, and its grammar splits any valid source the same way.
    is_built_in: bool,
    extras: Extras,
    tables: Box<dyn Tables>,
}

impl PestLanguage {
    pub fn new(text: &str, start: Option<&str>) -> Result<PestLanguage, Vec<Diagnostic>> {
        let grammar = peg::read(text)?;
        let start = start
            .map_or(Ok(grammar.default_start()), |name| find_start(&grammar, name))
            .map_err(|error| vec![error])?;
        let built_in = BuiltIn::with_grammar(text);
        let mut extras = built_in.map_or(Extras::NONE, BuiltIn::extras);
        let is_phrase = extras.has_ast_of_phrases && grammar[start].modifier == Modifier::Normal;
        extras.ast = extras.ast.filter(|_| is_phrase || start == grammar.default_start());
        let warnings = peg::shadowed_alternatives(&grammar, text);
        let mut parser = Parser::new(grammar, start);
        (extras.name_kinds)(parser.symbols_mut());
        Ok(PestLanguage {
            parser,
            warnings,
            is_built_in: built_in.is_some(),
            extras,
            tables: Box::new(Derived),
        })
    }

    fn unknown_tokens(&self, source: &str, tokens: &[Token]) -> Vec<Diagnostic> {
        let unknown = tokens
            .iter()
            .filter(|token| self.vocabulary()[token.symbol].category() == Some(Category::Unknown));
        let error = |token: &Token| {
            let text = token.span.of(source);
            let hint =
                text.chars().next().and_then(lookalike::hint).unwrap_or_else(|| {
                    "delete it, or check the token rules in the grammar".to_owned()
                });
            Diagnostic::error(token.span, format!("no token matches {}", quoted(text)))
                .with_hint(hint)
        };
        unknown.take(limits::SYNTAX_ERRORS).map(error).collect()
    }
}

/// Whether a repair left out the token at `offset`, which then has had its message.
fn is_skipped(parse: &Parse, offset: u32) -> bool {
    let tree = &parse.tree;
    let step = |&node: &NodeId| tree.children(node).find(|&child| offset < tree[child].span.end);
    std::iter::successors(Some(NodeId::ROOT), step).any(|node| tree[node].mark == Mark::Skipped)
}

fn find_start(grammar: &Grammar, name: &str) -> Result<RuleId, Diagnostic> {
    grammar.find(name).ok_or_else(|| {
        let hint = match nearest(name, grammar.rules.iter().map(|rule| rule.name.as_str())) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!(
                "name none, and parsing starts from `{}`",
                grammar[grammar.default_start()].name
            ),
        };
        Diagnostic::error(
            Span::at(0),
            format!("the grammar has no rule {} to start from", quoted(name)),
        )
        .with_hint(hint)
    })
}

impl Language for PestLanguage {
    fn vocabulary(&self) -> &Vocabulary {
        self.parser.vocabulary()
    }

    fn start_rule(&self) -> &str {
        &self.parser.grammar()[self.parser.start()].name
    }

    fn start_rules(&self) -> Vec<&str> {
        self.parser.grammar().rules.iter().map(|rule| rule.name.as_str()).collect()
    }

    fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    fn token_table(&self, symbol: SymbolId) -> Result<NamedDfa, Diagnostic> {
        self.tables.table(&self.parser, Some(symbol))
    }

    fn scanner_table(&self) -> Result<NamedDfa, Diagnostic> {
        self.tables.table(&self.parser, None)
    }

    fn recognise(
        &self,
        token: Option<SymbolId>,
        text: &str,
    ) -> Result<Option<SymbolId>, Diagnostic> {
        self.tables.recognise(&self.parser, token, text)
    }

    fn scan(&self, source: &str) -> Result<Scan, Diagnostic> {
        let used = if self.is_built_in { None } else { self.parser.tokens_used(source)? };
        let tokens = used.map_or_else(|| self.parser.scan(source), Ok)?;
        let mut diagnostics = self.unknown_tokens(source, &tokens);
        diagnostics.extend((self.extras.check_tokens)(source, &tokens, self.vocabulary()));
        diagnostics.order_by(|diagnostic| diagnostic.span.start);
        Ok(Scan { tokens, diagnostics })
    }

    fn parse(&self, source: &str) -> Result<Parse, Diagnostic> {
        let mut parse = self.parser.parse_knowing(source, self.extras.known_mistakes)?;
        let mut more = (self.extras.check_tokens)(source, &parse.tokens, self.vocabulary());
        if parse.is_repaired {
            more.retain(|diagnostic| !is_skipped(&parse, diagnostic.span.start));
            // A repair can skip part of a token, but the tokens shown are the scanner's.
            let has_skipped = || {
                parse.tree.subtree(NodeId::ROOT).any(|node| parse.tree[node].mark == Mark::Skipped)
            };
            if self.is_built_in && has_skipped() {
                parse.tokens = self.parser.scan(source)?;
            }
        } else {
            more.extend((self.extras.check_tree)(Syntax {
                source,
                parse: &parse,
                vocabulary: self.vocabulary(),
            }));
        }
        parse.diagnostics.extend(more);
        parse.diagnostics.order_by(|diagnostic| diagnostic.span.start);
        Ok(parse)
    }

    fn ast(&self, source: &str, parse: &Parse, variables: &Variables) -> Ast {
        let syntax = Syntax { source, parse, vocabulary: self.vocabulary() };
        // Where no repair was found, the tree is only skipped tokens.
        match self.extras.ast.filter(|_| syntax.parts(NodeId::ROOT).next().is_some()) {
            Some(typed) => typed(syntax, variables),
            None => automatic::ast(syntax, self.parser.grammar()),
        }
    }
}
