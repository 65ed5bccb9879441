//! Conditions of C that the matched text and the counters decide.

use crate::c::{self, Kind, Token};
use crate::counters::Counter;
use crate::helpers::{arguments, bare, texts};
use base::limits;
use std::cmp::Ordering::{self, Equal, Greater, Less};

/// Each operator, with the orders in which it holds.
const COMPARISONS: [(&str, &[Ordering]); 6] = [
    ("==", &[Equal]),
    ("!=", UNEQUAL),
    ("<=", &[Less, Equal]),
    (">=", &[Greater, Equal]),
    ("<", &[Less]),
    (">", &[Greater]),
];
const UNEQUAL: &[Ordering] = &[Less, Greater];

/// It is at most [`limits::C_CALL_DEPTH`] deep.
#[derive(Clone, Debug)]
pub enum Test {
    Any(Vec<Test>),
    All(Vec<Test>),
    Not(Box<Test>),
    Compare(Term, &'static [Ordering], Term),
}

#[derive(Clone, Debug)]
pub enum Term {
    Number(i64),
    Length,
    Byte(usize),
    /// The counter with this number, plus an amount.
    Count(usize, i64),
    /// `isupper` or the like of a byte. Of this and the next, C says only whether they are 0.
    Class(fn(&u8) -> bool, usize),
    /// `strcmp` of the text and this, and whether letter case counts.
    Difference(String, bool),
}

/// What an action's conditions may ask about.
#[derive(Clone, Copy)]
pub struct Known<'a> {
    pub counters: &'a [Counter],
    /// Whether the action leaves `yytext` as it was matched.
    pub has_text: bool,
}

impl Known<'_> {
    pub fn counter(self, name: &str) -> Option<usize> {
        self.counters.iter().position(|it| it.name == name)
    }

    /// A `++` or `--` in it is taken to be carried out already.
    pub fn test(self, code: &[Token], depth: usize) -> Option<Test> {
        let code = Some(bare(code)).filter(|_| depth <= limits::C_CALL_DEPTH)?;
        for (sign, join) in [("||", Test::Any as fn(_) -> _), ("&&", Test::All)] {
            let parts = c::split(code, sign);
            if parts.len() > 1 {
                let parts = parts.iter().map(|it| self.test(it, depth + 1));
                return parts.collect::<Option<_>>().map(join);
            }
        }
        for (sign, orders) in COMPARISONS {
            if let [left, right] = c::split(code, sign)[..] {
                return Test::compare(self.term(left)?, orders, self.term(right)?);
            }
        }
        match code {
            [Token { text: "!", .. }, rest @ ..] => {
                Some(Test::Not(Box::new(self.test(rest, depth + 1)?)))
            }
            _ => Test::compare(self.term(code)?, UNEQUAL, Term::Number(0)),
        }
    }

    pub fn term(self, code: &[Token]) -> Option<Term> {
        let code = bare(code);
        Some(match (code, &texts(code)[..]) {
            ([Token { kind: Kind::Number, text, .. }], _) => Term::Number(c::integer(text)?),
            ([Token { kind: Kind::Char, text, .. }], _) => Term::Number(
                (c::unquoted(text).chars().next().filter(char::is_ascii)? as u8).into(),
            ),
            (_, ["++" | "--", name]) => Term::Count(self.counter(name)?, 0),
            (_, [name, "++"]) => Term::Count(self.counter(name)?, -1),
            (_, [name, "--"]) => Term::Count(self.counter(name)?, 1),
            (_, [name]) if *name != "yyleng" => Term::Count(self.counter(name)?, 0),
            _ if !self.has_text => return None,
            (_, ["yyleng"] | ["strlen", "(", "yytext", ")"]) => Term::Length,
            _ => byte(code).map(Term::Byte).or_else(|| call(code))?,
        })
    }
}

fn byte(code: &[Token]) -> Option<usize> {
    match texts(bare(code))[..] {
        ["*", "yytext"] => Some(0),
        ["yytext", "[", index, "]"] => index.parse().ok(),
        _ => None,
    }
}

fn call(code: &[Token]) -> Option<Term> {
    let (arguments, _) = arguments(code, 0).filter(|it| it.1 == code.len())?;
    let class = match (code[0].text, &arguments[..]) {
        (name @ ("strcmp" | "strcasecmp"), [[left], [right]]) => {
            let (text, other) = if left.text == "yytext" { (left, right) } else { (right, left) };
            let is_known = text.text == "yytext" && other.kind == Kind::String;
            return is_known.then(|| Term::Difference(c::unquoted(other.text), name == "strcmp"));
        }
        ("isupper", _) => u8::is_ascii_uppercase,
        ("islower", _) => u8::is_ascii_lowercase,
        ("isdigit", _) => u8::is_ascii_digit,
        ("isalpha", _) => u8::is_ascii_alphabetic,
        _ => return None,
    };
    Some(Term::Class(class, byte(arguments[0])?))
}

impl Test {
    pub fn compare(left: Term, orders: &'static [Ordering], right: Term) -> Option<Test> {
        let is_exact = |term: &Term, other: &Term| {
            !matches!(term, Term::Class(..) | Term::Difference(..))
                || (matches!(other, Term::Number(0)) && (orders == [Equal] || orders == UNEQUAL))
        };
        (is_exact(&left, &right) && is_exact(&right, &left))
            .then_some(Test::Compare(left, orders, right))
    }

    pub fn holds(&self, text: &[u8], counts: &[Option<i64>]) -> Option<bool> {
        let decided = |parts: &[Test], by: bool| {
            let mut results = parts.iter().map(|it| it.holds(text, counts));
            results.find(|&it| it != Some(!by)).unwrap_or(Some(!by))
        };
        match self {
            Test::Any(parts) => decided(parts, true),
            Test::All(parts) => decided(parts, false),
            Test::Not(test) => test.holds(text, counts).map(|it| !it),
            Test::Compare(left, orders, right) => {
                Some(orders.contains(&left.value(text, counts)?.cmp(&right.value(text, counts)?)))
            }
        }
    }
}

impl Term {
    fn value(&self, text: &[u8], counts: &[Option<i64>]) -> Option<i64> {
        let byte = |at: usize| {
            text.get(at).copied().or((at == text.len()).then_some(0)).filter(u8::is_ascii)
        };
        Some(match *self {
            Term::Number(number) => number,
            Term::Length => text.len() as i64,
            Term::Byte(at) => byte(at)?.into(),
            Term::Count(counter, amount) => counts[counter]? + amount,
            Term::Class(holds, at) => holds(&byte(at)?).into(),
            Term::Difference(ref other, true) => (text != other.as_bytes()).into(),
            Term::Difference(ref other, false) => {
                (!text.eq_ignore_ascii_case(other.as_bytes())).into()
            }
        })
    }
}
