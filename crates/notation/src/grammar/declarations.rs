//! The lines that are no rules: `%left`, `%start`, `%hidden`, `%skip`, and the patterns of terminals.

use super::layout::{Layout, after_pattern};
use super::names::Names;
use super::token::{Kind, Token};
use crate::expression::parser::Parser;
use crate::expression::slashes;
use crate::notes::Notes;
use crate::{Pattern, TextbookGrammar};
use automata::{Expr, Regex};
use base::words::quoted;
use base::{Diagnostic, Span};
use cfg::{Associativity, Grammar, NonterminalId, Precedence};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Default)]
pub struct Declarations {
    pub start: Option<NonterminalId>,
    pub hidden: Vec<NonterminalId>,
    precedences: FxHashMap<String, (Precedence, Span)>,
    patterns: FxHashMap<String, Pattern>,
    skipped: Vec<Pattern>,
    parser: Parser,
    /// For each node of the parser's expression, whether it matches the empty string.
    is_nullable: Vec<bool>,
}

impl Declarations {
    pub fn read(
        text: &str,
        layout: &Layout,
        names: &Names,
        notes: &mut Notes,
    ) -> Result<Declarations, Diagnostic> {
        let mut all = Declarations::default();
        for (name, pattern) in &layout.patterns {
            let pattern = all.pattern(text, name.span, pattern, notes)?;
            if names.has(&name.text) || all.patterns.insert(name.text.clone(), pattern).is_some() {
                let message = format!(
                    "{} already has a {}",
                    quoted(&name.text),
                    if names.has(&name.text) { "rule" } else { "pattern" }
                );
                return Err(Diagnostic::error(name.span, message).with_hint(
                    "a terminal has one pattern and no rule; a pattern can have `|` inside",
                ));
            }
        }
        let mut level = 0;
        for line in &layout.declarations {
            let (directive, operands) = (&line[0], &line[1..]);
            let needs = |what: &str| {
                Diagnostic::error(
                    directive.span,
                    format!("`{}` needs {what} after it", directive.text),
                )
            };
            let nonterminal = |name: &Token| {
                names.id(&name.text).ok_or_else(|| {
                    Diagnostic::error(name.span, format!("{} has no rule", quoted(&name.text)))
                })
            };
            let associativity = match (directive.text.as_str(), operands) {
                ("%skip", [pattern, rest @ ..]) if pattern.kind == Kind::Pattern => {
                    after_pattern(rest).map_or(Ok(()), Err)?;
                    let pattern = all.pattern(text, directive.span, pattern, notes)?;
                    all.skipped.push(pattern);
                    continue;
                }
                ("%skip", _) => return Err(needs("a pattern between slashes")),
                ("%start", [name]) => {
                    all.start = Some(nonterminal(name)?);
                    continue;
                }
                ("%start", _) => return Err(needs("one nonterminal")),
                ("%hidden", _) => {
                    all.hidden
                        .extend(operands.iter().map(nonterminal).collect::<Result<Vec<_>, _>>()?);
                    continue;
                }
                ("%token" | "%%", _) => continue,
                (_, []) => return Err(needs("one or more terminals")),
                ("%left", _) => Associativity::Left,
                ("%right", _) => Associativity::Right,
                ("%precedence", _) => Associativity::Unstated,
                _ => Associativity::None,
            };
            level += 1;
            for name in operands {
                let precedence = (Precedence { level, associativity }, name.span);
                if all.precedences.insert(name.text.clone(), precedence).is_some() {
                    let message = format!("{} already has a precedence", quoted(&name.text));
                    return Err(Diagnostic::error(name.span, message).with_hint("for a second use of one sign, declare a name such as `NEG`, and end that alternative with `%prec NEG`"));
                }
            }
        }
        Ok(all)
    }

    fn pattern(
        &mut self,
        text: &str,
        span: Span,
        token: &Token,
        notes: &mut Notes,
    ) -> Result<Pattern, Diagnostic> {
        let tokens = slashes::read(text, token.glyphs, notes)?
            .ok_or_else(|| Diagnostic::error(token.span, "this pattern is empty"))?;
        let root = self.parser.parse(text, &tokens)?;
        extend_nullable(&self.parser.regex, &mut self.is_nullable);
        if self.is_nullable[root.index()] {
            return Err(Diagnostic::error(
                token.span,
                "this pattern matches the empty string, and a token has at least one character",
            )
            .with_hint("write `+` in place of `*`, and give the rule an `ε` alternative"));
        }
        Ok(Pattern { root, text: token.span.of(text).to_owned(), span })
    }

    pub fn precedence(&self, name: &str) -> Option<Precedence> {
        self.precedences.get(name).map(|&(precedence, _)| precedence)
    }

    /// What `%prec NAME` stands for.
    pub fn named(&self, name: &Token) -> Result<Precedence, Diagnostic> {
        self.precedence(&name.text).ok_or_else(|| {
            Diagnostic::error(name.span, format!("{} has no precedence", quoted(&name.text)))
                .with_hint("list it in a `%left`, `%right` or `%nonassoc` line")
        })
    }

    /// Gives `grammar` its patterns, and warns of what no rule uses. `lent` has the operands of `%prec`.
    pub fn finish(
        mut self,
        grammar: Grammar,
        lent: &FxHashSet<&str>,
        notes: &mut Notes,
    ) -> TextbookGrammar {
        let mut patterns = Vec::new();
        for terminal in grammar.terminals() {
            patterns.push(self.patterns.remove(&terminal.name));
            self.precedences.remove(&terminal.name);
        }
        let precedences = self
            .precedences
            .iter()
            .filter(|(name, _)| !lent.contains(name.as_str()))
            .map(|(name, (_, span))| (*span, name));
        let mut unused: Vec<_> = self
            .patterns
            .iter()
            .map(|(name, pattern)| (pattern.span, name))
            .chain(precedences)
            .collect();
        unused.sort();
        for (span, name) in unused {
            notes.warn(Diagnostic::warning(
                span,
                format!("no rule has the terminal {}, so this has no effect", quoted(name)),
            ));
        }
        TextbookGrammar {
            regex: self.parser.regex,
            patterns,
            skipped: self.skipped,
            ..grammar.into()
        }
    }
}

fn extend_nullable(regex: &Regex, known: &mut Vec<bool>) {
    for id in regex.ids().skip(known.len()) {
        let mut parts = regex.parts(id).map(|part| known[part.index()]);
        let is_nullable = match regex[id] {
            Expr::Nothing | Expr::Class(_) => false,
            Expr::Epsilon | Expr::Star(_) | Expr::Optional(_) | Expr::Repeat { min: 0, .. } => true,
            Expr::Union(..) => parts.any(|part| part),
            _ => parts.all(|part| part),
        };
        drop(parts);
        known.push(is_nullable);
    }
}
