//! JFLAP's regular expressions: `+` is union, `!` and `λ` are ε, and `*` is the only repetition.

use super::xml::{self, Element};
use crate::expression::parser::Parser;
use crate::expression::token::{Kind, Place, Postfix, Token, places};
use crate::notes::Notes;
use crate::{Entry, Expressions};
use base::Diagnostic;

pub fn read(
    text: &str,
    root: Element,
    notes: &mut Notes,
) -> Result<Option<Expressions>, Diagnostic> {
    let element =
        root.descendants().find(|node| node.has_tag_name("expression") || node.has_tag_name("exp"));
    let characters = element.map_or(Ok(Vec::new()), |element| xml::characters(text, element))?;
    let mut tokens: Vec<Token> = Vec::new();
    for (c, span) in characters {
        let kind = match c {
            '(' => Kind::Open(c),
            ')' => Kind::Close(c),
            '+' => Kind::Bar,
            '*' => Kind::Postfix(Postfix::Star),
            '!' | 'λ' | 'ε' => Kind::Epsilon,
            'ø' | '∅' => Kind::Nothing,
            _ => Kind::Symbol(c),
        };
        if c.is_whitespace() || "|?[^∪·".contains(c) {
            let shown = if c.is_whitespace() { "a space".to_owned() } else { format!("`{c}`") };
            let message = format!("as in JFLAP, {shown} is a symbol to match");
            notes.warn(
                Diagnostic::warning(span, message)
                    .with_hint("JFLAP's only operators are `+` for union and `*`"),
            );
        }
        tokens.push(Token { kind, span, follows_space: false });
    }
    let Some((first, last)) = tokens.first().zip(tokens.last()) else { return Ok(None) };
    let is_one_sided = |place: &Place| {
        place.token().kind == Kind::Bar && !(place.follows_operand() && place.precedes_operand())
    };
    if let Some(place) = places(&tokens).find(is_one_sided) {
        return Err(Diagnostic::error(
            place.token().span,
            "in JFLAP, `+` is union, and needs an expression on each side",
        )
        .with_hint("for one or more, write `aa*`; for the empty string, `!`"));
    }
    let mut parser = Parser::default();
    let root = parser.parse(text, &tokens)?;
    let entries =
        vec![Entry { name: None, span: first.span.join(last.span), root, is_token: false }];
    Ok(Some(Expressions {
        regex: parser.regex,
        entries,
        subject: 0,
        rests_on_plus: false,
        overruled_plus: None,
    }))
}
