//! `$$`, `$2`, `$<type>1`, `$name` and `$[name]`.

use base::words::{counted, quoted};
use base::{Diagnostic, Span};
use flex::c::{self, Kind, Token};

/// What an action can name.
#[derive(Clone, Copy)]
pub struct Names<'a> {
    /// The left side, and then each symbol of the right.
    pub all: &'a [String],
    /// How many symbols are before the action.
    pub depth: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Reference {
    pub span: Span,
    /// `None` for `$$`.
    pub child: Option<i32>,
    /// What is between its `<` and `>`.
    pub tag: Option<Span>,
}

/// The C in `span`, where each reference to a value or a location is one name.
pub fn tokens<'a>(
    text: &'a str,
    span: Span,
    names: Names<'_>,
) -> Result<(Vec<Token<'a>>, Vec<Reference>), Diagnostic> {
    let (mut tokens, mut references, mut from) = (Vec::new(), Vec::new(), span.start);
    loop {
        let mut rest =
            c::tokens(text, Span::new(from, span.end)).filter(|it| it.kind != Kind::Comment);
        let Some(sign) = rest.find(|token| {
            tokens.push(*token);
            matches!(token.text, "$" | "@")
        }) else {
            return Ok((c::without_directives(text, &tokens), references));
        };
        let after = Span::new(sign.span.end, span.end).of(text);
        let tag = after.strip_prefix('<').and_then(|_| after.find('>')).map_or(0, |at| at + 1);
        let length = target_length(&after[tag..]);
        from = sign.span.end;
        if length == 0 {
            continue;
        }
        from += (tag + length) as u32;
        let whole = Span::new(sign.span.start, from);
        let child = resolve(&after[tag..tag + length], names).map_err(|(why, hint)| {
            Diagnostic::error(whole, format!("{} {why}", quoted(whole.of(text)))).with_hint(hint)
        })?;
        references.extend((sign.text == "$").then_some(Reference {
            span: whole,
            child,
            tag: (tag > 0).then(|| Span::new(sign.span.end + 1, sign.span.end + tag as u32 - 1)),
        }));
        tokens.pop();
        tokens.push(Token { kind: Kind::Name, text: whole.of(text), span: whole });
    }
}

fn target_length(rest: &str) -> usize {
    let run = |from: usize, holds: fn(char) -> bool| {
        rest[from..].find(|c| !holds(c)).map_or(rest.len(), |at| from + at)
    };
    match rest.as_bytes() {
        [b'$', ..] => 1,
        [b'[', ..] => rest.find(']').map_or(0, |at| at + 1),
        [b'-', b'0'..=b'9', ..] | [b'0'..=b'9', ..] => run(1, |c| c.is_ascii_digit()),
        _ => run(0, c::is_in_name),
    }
}

fn resolve(target: &str, Names { all, depth }: Names<'_>) -> Result<Option<i32>, (String, String)> {
    const LISTED: usize = 12;
    let is_final = depth + 1 == all.len();
    let numbering = || {
        let each = (1..=depth.min(LISTED)).map(|at| format!("`${at}` is {}", quoted(&all[at])));
        match depth {
            0 => "there is no value to name here".to_owned(),
            _ => Vec::from_iter(each).join(", "),
        }
    };
    if target == "$" {
        return Ok(None);
    } else if target.starts_with(|c: char| c == '-' || c.is_ascii_digit()) {
        let place = if is_final { "the rule has" } else { "this mid-rule action comes after" };
        let child = target.parse::<i32>().ok().filter(|&it| it <= depth as i32);
        return child.map(Some).ok_or_else(|| {
            (format!("is out of range: {place} {}", counted(depth, "symbol")), numbering())
        });
    }
    let name = target.trim_matches(['[', ']']);
    // A mid-rule action's own name is its `$$`.
    let own = if is_final { 0 } else { depth + 1 };
    let mut found = (1..=depth).chain([own]).filter(|&at| all[at] == name);
    match (found.next(), found.next()) {
        (Some(at), None) => Ok((at != own).then_some(at as i32)),
        (None, _) => Err(("names no symbol before this action".to_owned(), numbering())),
        _ => Err((
            "could be more than one symbol of the rule".to_owned(),
            format!("use its number, or give it a name of its own, as in `{name}[left]`"),
        )),
    }
}
