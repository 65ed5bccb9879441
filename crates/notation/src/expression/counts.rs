//! Counted repetition: `{2,5}`, `^3` and `³`.

use super::token::Postfix;
use crate::glyphs::{Glyph, Glyphs, SUPERSCRIPT_DIGITS};
use crate::symbols::Taken;
use base::words::{number, quoted};
use base::{Diagnostic, Span, limits};

/// The count in the braces that `glyphs` starts with, if they hold one.
pub fn braced(glyphs: &[Glyph]) -> Option<Taken<'_, Postfix>> {
    let end = glyphs.skip(1, |c| c.is_ascii_digit() || c == ',' || c == ' ');
    let rest = glyphs[end..].strip("}")?;
    let inside = glyphs[1..end].text();
    let (min, max) = inside.split_once(',').unwrap_or((&inside, &inside));
    let (min, max) = (min.trim(), max.trim());
    let is_number = |digits: &str| {
        !digits.contains([',', ' ']) && (digits.len() < 2 || !digits.starts_with('0'))
    };
    if !is_number(min) || !is_number(max) || (min.is_empty() && max.is_empty()) {
        return None;
    }
    let count = counted(min, Some(max).filter(|max| !max.is_empty()), glyphs[..=end].span());
    Some(count.map(|count| (count, rest)))
}

fn counted(min: &str, max: Option<&str>, span: Span) -> Result<Postfix, Diagnostic> {
    let value = |digits: &str| {
        let value = if digits.is_empty() { Some(0) } else { digits.parse::<u32>().ok() };
        value.filter(|&value| value as usize <= limits::REPETITIONS).ok_or_else(|| {
            Diagnostic::limit(
                span,
                format!("a count can be at most {}", number(limits::REPETITIONS)),
            )
        })
    };
    match (value(min)?, max.map(value).transpose()?) {
        (min, Some(max)) if max < min => {
            let message = format!("this count asks for at least {min} and at most {max}");
            let hint = format!("put the smaller number first; for a choice, write `({min}|{max})`");
            Err(Diagnostic::error(span, message).with_hint(hint))
        }
        (min, max) => Ok(Postfix::Count(min, max)),
    }
}

pub fn superscript(glyphs: &[Glyph]) -> Taken<'_, Postfix> {
    let digit = |glyph: &Glyph| SUPERSCRIPT_DIGITS.iter().position(|&c| c == glyph.c);
    let digits: String = glyphs.iter().map_while(digit).map(|value| value.to_string()).collect();
    let (written, rest) = glyphs.split_at(digits.len());
    Ok((counted(&digits, Some(&digits), written.span())?, rest))
}

/// `glyphs` starts with `^`.
pub fn caret(glyphs: &[Glyph]) -> Taken<'_, Postfix> {
    let raised = glyphs[1..].trim_start();
    if let Some(rest) = raised.strip_any(&["*", "{*}", "(*)", "\\ast", "{\\ast}", "\\star"]) {
        return Ok((Postfix::Star, rest));
    }
    if let Some(rest) = raised.strip_any(&["+", "{+}", "(+)"]) {
        return Ok((Postfix::Plus, rest));
    }
    if let Some(count) = raised.strip("{").and_then(|_| braced(raised)) {
        return count;
    }
    let (digits, rest) = raised.split_at(raised.skip(0, |c| c.is_ascii_digit()));
    if digits.is_empty() {
        return Err(not_a_count(glyphs.before(raised.get(1..).unwrap_or(raised))));
    }
    let text = digits.text();
    Ok((counted(&text, Some(&text), glyphs.before(rest).span())?, rest))
}

pub fn not_a_count(written: &[Glyph]) -> Diagnostic {
    let message =
        format!("{} is not a power: that needs a number, `*` or `+`", quoted(&written.text()));
    let hint = if written.iter().any(|glyph| glyph.c.is_alphabetic()) {
        "for any number of times, write `*`; two counts that must agree, as in aⁿbⁿ, need a grammar"
    } else {
        "for the character itself, write `'^'`"
    };
    Diagnostic::error(written.span(), message).with_hint(hint)
}
