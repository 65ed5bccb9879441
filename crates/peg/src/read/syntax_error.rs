//! Words for text that is not a pest grammar, with the habits that students bring from BNF and regular expressions in mind.

use super::lexemes::{Kind, Lexeme};
use base::words::quoted;
use base::{Diagnostic, Span, limits, lookalike};
use pest::error::{Error, InputLocation};
use pest_meta::parser::Rule as Meta;

const RULE_SHAPE: &str = "a pest rule looks like `sum = { number ~ \"+\" ~ number }`";

/// Finds what would take pest's recursive parser too deep or too long.
pub fn check_lexemes(text: &str, lexemes: &[Lexeme]) -> Result<(), Diagnostic> {
    let mut open_parentheses = 0usize;
    for lexeme in lexemes {
        match lexeme.kind {
            Kind::Sign('(') => open_parentheses += 1,
            Kind::Sign(')') => open_parentheses = open_parentheses.saturating_sub(1),
            Kind::Sign('=') if text[lexeme.span.end as usize..].trim_start().starts_with('{') => {
                open_parentheses = 0
            }
            Kind::Comment if !lexeme.is_closed => {
                let opening = Span::new(lexeme.span.start, lexeme.span.start + 2);
                return Err(Diagnostic::error(opening, "this comment is never closed").with_hint(
                    "end it with `*/`; in pest, each `/*` inside a comment needs its own",
                ));
            }
            Kind::Text if lexeme.depth > limits::LITERAL_ESCAPES => {
                let message = format!(
                    "this text has more than {} escapes, which is the limit",
                    limits::LITERAL_ESCAPES
                );
                return Err(Diagnostic::limit(lexeme.span, message)
                    .with_hint("split it into parts joined by `~`"));
            }
            _ => {}
        }
        let comment_depth = if lexeme.kind == Kind::Comment { lexeme.depth } else { 0 };
        if open_parentheses.max(comment_depth) > limits::GRAMMAR_NESTING {
            return Err(super::too_deep(lexeme.span));
        }
    }
    Ok(())
}

pub fn explain(text: &str, lexemes: &[Lexeme], error: &Error<Meta>) -> Diagnostic {
    let (InputLocation::Pos(offset) | InputLocation::Span((offset, _))) = error.location;
    if text[offset..].starts_with('\r') {
        return Diagnostic::error(
            Span::at(offset as u32),
            "this line ends in a carriage return alone, which pest does not take for a line break",
        )
        .with_hint("save the file with Unix (LF) or Windows (CRLF) line ends");
    }
    let code: Vec<Lexeme> =
        lexemes.iter().copied().filter(|lexeme| lexeme.kind != Kind::Comment).collect();
    let (before, after) =
        code.split_at(code.partition_point(|lexeme| lexeme.span.end as usize <= offset));

    // A quote that was left open swallows text up to the next one, and the parser fails only after that.
    let runaway = |lexeme: &&Lexeme| {
        is_quotation(lexeme) && (!lexeme.is_closed || lexeme.span.of(text).contains('\n'))
    };
    if let Some(open) = before.iter().rev().take(3).rev().chain(after.first()).find(runaway) {
        let quote = Span::new(open.span.start, open.span.start + 1);
        return Diagnostic::error(quote, "this quote is not closed on its line").with_hint(
            format!("end the text with `{0}`; inside it, write a quote as `\\{0}`", quote.of(text)),
        );
    }
    let place = Place { text, before, after };
    place.bad_lexeme(offset).unwrap_or_else(|| match place.open_bracket() {
        Some(bracket) => place.in_body(bracket),
        None => place.in_header(),
    })
}

fn is_quotation(lexeme: &Lexeme) -> bool {
    matches!(lexeme.kind, Kind::Text | Kind::Character)
}

/// The lexemes on both sides of the error.
struct Place<'a> {
    text: &'a str,
    before: &'a [Lexeme],
    after: &'a [Lexeme],
}

impl Place<'_> {
    fn previous(&self) -> Option<Kind> {
        self.before.last().map(|lexeme| lexeme.kind)
    }

    fn found(&self) -> Option<Kind> {
        self.after.first().map(|lexeme| lexeme.kind)
    }

    fn end_of_previous(&self) -> Span {
        Span::at(self.before.last().map_or(0, |lexeme| lexeme.span.end))
    }

    fn expected(&self, what: &str) -> Diagnostic {
        match self.after.first() {
            Some(found) => Diagnostic::error(
                found.span,
                format!("expected {what}, found {}", quoted(found.span.of(self.text))),
            ),
            None => Diagnostic::error(
                self.end_of_previous(),
                format!("expected {what}, but the grammar ends here"),
            ),
        }
    }

    fn open_bracket(&self) -> Option<Lexeme> {
        let mut open = Vec::new();
        for lexeme in self.before {
            match lexeme.kind {
                Kind::Sign('(' | '{' | '[') => open.push(*lexeme),
                Kind::Sign(')' | '}' | ']') => drop(open.pop()),
                _ => {}
            }
        }
        open.pop()
    }

    fn bad_lexeme(&self, offset: usize) -> Option<Diagnostic> {
        let found = self.after.first();
        let lone_character = self.before.last().filter(|previous| {
            let is_range_end = self.text[..previous.span.start as usize].trim_end().ends_with("..");
            previous.kind == Kind::Character && !is_range_end
        });
        let inside =
            found.filter(|found| is_quotation(found) && (found.span.start as usize) < offset);
        if let Some(Lexeme { kind: Kind::Sign(c), span, .. }) = found
            && let (Some(hint), Some(plain)) = (lookalike::hint(*c), lookalike::plain(*c))
        {
            let error = Diagnostic::error(
                *span,
                format!("{} has no meaning in a pest grammar", quoted(span.of(self.text))),
            );
            // Curly quotes come in pairs, so the fix takes the rest of the line.
            let line = self.text[span.start as usize..].lines().next().unwrap_or_default();
            let wrong = if plain == "\"" || plain == "'" { line } else { span.of(self.text) };
            let place = Span::new(span.start, span.start + wrong.len() as u32);
            return Some(error.with_hint(hint).with_fix(
                "Use plain characters",
                place,
                lookalike::folded(wrong),
            ));
        }
        if let Some(Lexeme { kind: Kind::Sign(c), span, .. }) =
            found.filter(|found| !found.span.of(self.text).is_ascii())
        {
            let hint = match c {
                'ε' | 'ϵ' | 'λ' => "the empty string is `\"\"`",
                _ => {
                    "a rule's name has only ASCII letters, digits and `_`; other characters go in double quotes"
                }
            };
            return Some(
                Diagnostic::error(*span, format!("`{c}` has no meaning in a pest grammar"))
                    .with_hint(hint),
            );
        }
        let quotation = inside.or(lone_character)?;
        let written = quotation.span.of(self.text);
        let content = &written[1..written.len() - 1];
        Some(if inside.is_some() && content.contains('\\') {
            Diagnostic::error(quotation.span, format!("{} has an escape that pest does not know", quoted(written)))
                .with_hint(r#"the escapes are `\n`, `\r`, `\t`, `\0`, `\\`, `\"`, `\'`, `\x41` and `\u{1F600}`"#)
        } else if matches!(self.found(), Some(Kind::Sign('.' | '-'))) {
            self.expected("`..`").with_hint("a range is written `'a'..'z'`")
        } else {
            let double = format!("\"{}\"", if content == "\"" { "\\\"" } else { content });
            Diagnostic::error(
                quotation.span,
                "single quotes are only for a range, such as `'a'..'z'`",
            )
            .with_hint(format!("write text in double quotes: {}", quoted(&double)))
            .with_fix("Use double quotes", quotation.span, double)
        })
    }

    fn in_header(&self) -> Diagnostic {
        let is_modifier =
            |lexeme: &Lexeme| matches!(lexeme.span.of(self.text), "_" | "@" | "$" | "!");
        let has_equals =
            self.previous() == Some(Kind::Sign('=')) || self.before.last().is_some_and(is_modifier);
        match self.previous() {
            _ if has_equals => self
                .expected("`{`")
                .with_hint(format!("a rule's body goes in braces: {RULE_SHAPE}")),
            Some(Kind::Name) => self.expected("`=` after the rule's name").with_hint(RULE_SHAPE),
            _ if self.found() == Some(Kind::Sign(';')) => self
                .expected("the name of a rule")
                .with_hint("a pest rule ends at its `}`, with no `;`")
                .with_fix("Delete `;`", self.after[0].span, ""),
            _ if self
                .after
                .first()
                .is_some_and(|found| found.span.of(self.text).starts_with("PUSH")) =>
            {
                self.expected("the name of a rule")
                    .with_hint("pest keeps names that start with `PUSH` for itself")
            }
            _ => self.expected("the name of a rule").with_hint(RULE_SHAPE),
        }
    }

    fn in_body(&self, bracket: Lexeme) -> Diagnostic {
        let closing = match bracket.kind {
            Kind::Sign('(') => ")",
            Kind::Sign('[') => "]",
            _ => "}",
        };
        let has_operand = matches!(
            self.previous(),
            Some(
                Kind::Name
                    | Kind::Text
                    | Kind::Character
                    | Kind::Sign(')' | ']' | '}' | '*' | '+' | '?')
            )
        );
        let starts_next_rule = matches!(
            self.after,
            [Lexeme { kind: Kind::Name, .. }, Lexeme { kind: Kind::Sign('='), .. }, ..]
        );
        let wanted = format!("`~`, `|` or `{closing}`");
        match self.found() {
            Some(Kind::Sign('[')) => self
                .expected(if has_operand { &wanted } else { "a rule's name or text in double quotes" })
                .with_hint("pest has no `[ ]`: write a range as `'a'..'z'`, and an optional part as `( … )?`"),
            Some(Kind::Sign('.')) if self.previous() == Some(Kind::Text) => {
                self.expected(&wanted).with_hint("a range takes single quotes: `'a'..'z'`")
            }
            _ if !has_operand && matches!(self.previous(), Some(Kind::Number | Kind::Sign(','))) => {
                self.expected(&format!("a count or `{closing}`")).with_hint("counts are written `{3}`, `{2,}`, `{,5}` or `{2,5}`")
            }
            _ if !has_operand => self.expected("a rule's name, text in double quotes or `(`").with_hint(match self.found() {
                Some(Kind::Sign('|' | '}' | ')')) | None => "something must go here; the empty string is `\"\"`",
                _ => "to match a character itself, put it in double quotes",
            }),
            Some(Kind::Name | Kind::Text | Kind::Character | Kind::Sign('(' | '!' | '&' | '^')) if !starts_next_rule => self
                .expected(&wanted)
                .with_hint("pest writes `~` between parts that follow each other")
                .with_fix("Insert `~`", self.end_of_previous(), " ~"),
            Some(Kind::Name | Kind::Sign('}')) | None => self
                .expected(&format!("`{closing}`"))
                .with_hint(format!("a {} before this is never closed", quoted(bracket.span.of(self.text))))
                .with_fix(format!("Insert `{closing}`"), self.end_of_previous(), if closing == "}" { " }" } else { closing }),
            Some(Kind::Sign(')')) => self.expected(&wanted).with_hint("this `)` closes no `(`"),
            _ => self.expected(&wanted).with_hint("to match a character itself, put it in double quotes"),
        }
    }
}
