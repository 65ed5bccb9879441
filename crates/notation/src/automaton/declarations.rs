//! Lines that say what the states, the start, the final states or the alphabet are.

use super::cells::items;
use super::syntax::Subject;
use crate::glyphs::{Glyph, Glyphs};

#[derive(Clone, Copy, PartialEq)]
pub enum About {
    States(Subject),
    Alphabet,
}

pub struct Declared<'a> {
    pub about: About,
    pub key: &'a [Glyph],
    pub body: &'a [Glyph],
    /// Where the body is, even if it is empty.
    pub offset: u32,
}

/// What a line declares: one thing, the parts of a tuple, or nothing if it is only a heading.
pub fn on_line(line: &[Glyph]) -> Option<Vec<Declared<'_>>> {
    let line = unlisted(line.trim());
    if let Some(name) =
        line.strip_end(" is the start state").or_else(|| line.strip_end(" is the initial state"))
    {
        let key = line[name.len()..].trim();
        return Some(vec![Declared {
            about: About::States(Subject::Start),
            key,
            body: name,
            offset: 0,
        }]);
    }
    if line.strip("δ is ").is_some() {
        return Some(Vec::new());
    }
    let sign = line.skip(0, |c| c.is_alphanumeric() || " ()".contains(c));
    let after = line[sign..].strip_any(&[":=", ":", "=", "→", "->"])?;
    let (key, body) = (line[..sign].trim(), after.trim());
    let is_arrow = !":=".contains(line.at(sign));
    let is_set = body.at(0) == '{';
    let words = key.text().to_lowercase().replace("(s)", "");
    let words: Vec<&str> =
        words.split(' ').filter(|word| !["the", "set", "of", ""].contains(word)).collect();
    let about = match (key.text().as_str(), &words[..]) {
        (
            _,
            ["start" | "initial" | "starting"]
            | ["start" | "initial" | "starting", "state" | "states"],
        ) => About::States(Subject::Start),
        _ if is_arrow => return None,
        (_, [last] | [last, "state" | "states"])
            if ["final", "finals", "accept", "accepts", "accepting"].contains(last) =>
        {
            About::States(Subject::Final)
        }
        ("F" | "SA" | "SF", _) => About::States(Subject::Final),
        ("Q" | "K" | "S", _) if is_set => About::States(Subject::States),
        (_, ["states"]) => About::States(Subject::States),
        ("q0" | "s0" | "s" | "S", _) if line.at(sign) == '=' && items(body).count() == 1 => {
            About::States(Subject::Start)
        }
        ("Σ", _) | (_, ["alphabet" | "sigma"] | ["input", "alphabet" | "symbols"]) => {
            About::Alphabet
        }
        (_, ["δ" | "delta" | "transitions" | "t"] | ["transition", _]) if body.is_empty() => {
            return Some(Vec::new());
        }
        _ => return tuple(body).filter(|_| line.at(sign) == '='),
    };
    Some(vec![Declared { about, key: &line[..=sign], body, offset: line.before(after).span().end }])
}

/// Without the number or bullet of an item in a list, and the punctuation that leads to the next.
fn unlisted(line: &[Glyph]) -> &[Glyph] {
    let digits = line.skip(0, |c| c.is_ascii_digit());
    let numbered = line[digits..].strip_any(&[". ", ") "]).filter(|_| digits > 0);
    let line = numbered.or_else(|| line.strip_any(&["· ", "- "])).unwrap_or(line).trim();
    line.strip_end(" and").unwrap_or(line).trim_end(|c| " ,;.".contains(c))
}

/// `({q0, q1}, {0, 1}, δ, q0, {q1})`. A part that is only a letter is declared elsewhere.
fn tuple(body: &[Glyph]) -> Option<Vec<Declared<'_>>> {
    let inside = body
        .strip_any(&["(", "⟨", "<"])?
        .split_last()
        .filter(|(last, _)| ")⟩>".contains(last.c))?
        .1;
    let [states, alphabet, _, start, finals] = items(inside).collect::<Vec<_>>()[..] else {
        return None;
    };
    let parts = [
        (About::States(Subject::States), states),
        (About::Alphabet, alphabet),
        (About::States(Subject::StartInTuple), start),
        (About::States(Subject::Final), finals),
    ];
    let given = parts.into_iter().filter(|(about, part)| {
        part.at(0) == '{' || *about == About::States(Subject::StartInTuple)
    });
    Some(given.map(|(about, body)| Declared { about, key: &[], body, offset: 0 }).collect())
}
