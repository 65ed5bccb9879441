//! What an expression can start with. The machine uses it to pass over alternatives without trying them.

use crate::grammar::{Expr, ExprKind, Grammar, Modifier, RuleId};
use automata::CharSet;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ByteSet([u64; 4]);

impl ByteSet {
    const ALL: ByteSet = ByteSet([u64::MAX; 4]);

    #[inline]
    pub fn contains(&self, byte: u8) -> bool {
        self.0[usize::from(byte >> 6)] >> (byte & 63) & 1 == 1
    }

    #[inline]
    pub fn has_byte_at(&self, bytes: &[u8], pos: u32) -> bool {
        bytes.get(pos as usize).is_some_and(|&byte| self.contains(byte))
    }

    fn of(bytes: impl IntoIterator<Item = u8>) -> ByteSet {
        let mut set = ByteSet::default();
        bytes.into_iter().for_each(|byte| set.0[usize::from(byte >> 6)] |= 1 << (byte & 63));
        set
    }

    pub fn ascii(set: &CharSet) -> ByteSet {
        let ascii_ranges = set.ranges().take_while(|(first, _)| first.is_ascii());
        ByteSet::of(ascii_ranges.flat_map(|(first, last)| first as u8..=last.min('\x7f') as u8))
    }

    fn starts(set: &CharSet) -> ByteSet {
        let has_wide = set.ranges().last().is_some_and(|(_, last)| !last.is_ascii());
        ByteSet::ascii(set).union(if has_wide {
            ByteSet([0, 0, u64::MAX, u64::MAX])
        } else {
            ByteSet::default()
        })
    }

    /// At least the characters that start with one of these bytes.
    fn started(self) -> CharSet {
        let ascii = (0..0x80).filter(|&byte| self.contains(byte)).map(char::from);
        let wide = (self.0[2..] != [0, 0]).then_some(('\u{80}', char::MAX));
        CharSet::from_ranges(ascii.map(|c| (c, c)).chain(wide))
    }

    pub fn union(self, other: ByteSet) -> ByteSet {
        ByteSet(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    fn without(self, other: ByteSet) -> ByteSet {
        ByteSet(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
struct First {
    bytes: ByteSet,
    may_be_empty: bool,
}

pub struct Firsts {
    rules: Vec<First>,
    /// The rules that match exactly one character of a set when they are called atomically.
    classes: Vec<Option<CharSet>>,
    trivia: ByteSet,
}

impl Firsts {
    pub fn new(grammar: &Grammar) -> Firsts {
        let classes = grammar.solve_rules(|rule, known| match grammar[rule].modifier {
            Modifier::CompoundAtomic | Modifier::NonAtomic => None,
            _ => class(&grammar[rule].body, known),
        });
        let mut firsts = Firsts { rules: Vec::new(), classes, trivia: ByteSet::default() };
        // Whitespace may follow a part that read nothing, so its bytes are needed first.
        loop {
            firsts.rules = grammar.solve_rules(|rule, known| {
                let is_atomic =
                    grammar[rule].modifier == Modifier::Atomic || grammar[rule].is_trivia();
                firsts.first(&grammar[rule].body, is_atomic, known)
            });
            let trivia_rules = grammar.ids().filter(|&rule| grammar[rule].is_trivia());
            let trivia = trivia_rules
                .fold(firsts.trivia, |bytes, rule| bytes.union(firsts.rules[rule.index()].bytes));
            if trivia == std::mem::replace(&mut firsts.trivia, trivia) {
                return firsts;
            }
        }
    }

    /// The set that `expr` matches one character of, where no whitespace is skipped.
    pub fn class(&self, expr: &Expr) -> Option<CharSet> {
        class(expr, &self.classes)
    }

    /// Characters of which `expr` is sure to match one and no more, where no whitespace is skipped:
    /// the plain ones of a string, or all but `*` for `!"*/" ~ ANY`.
    pub fn plain_class(&self, expr: &Expr) -> Option<CharSet> {
        let first = &expr.alternatives()[0];
        self.class(first).or_else(|| {
            let (last, predicates) = first.steps().split_last()?;
            predicates.iter().try_fold(self.class(last)?, |set, predicate| {
                let ExprKind::NotAhead(inner) = &predicate.kind else { return None };
                Some(set.difference(&self.guard(inner, true)?.started()))
            })
        })
    }

    /// The bytes with which a later round of `expr` can start, with the whitespace before it.
    pub fn round_guard(&self, expr: &Expr, is_atomic: bool) -> Option<ByteSet> {
        let trivia = if is_atomic { ByteSet::default() } else { self.trivia };
        Some(self.guard(expr, is_atomic)?.union(trivia))
    }

    /// The bytes without which `expr` fails, if it has to read something.
    pub fn guard(&self, expr: &Expr, is_atomic: bool) -> Option<ByteSet> {
        let first = self.first(expr, is_atomic, &self.rules);
        (!first.may_be_empty).then_some(first.bytes)
    }

    /// The bytes that a silent `WHITESPACE` matches one by one, and those that may start other trivia.
    pub fn spaces(&self, grammar: &Grammar, whitespace: Option<RuleId>) -> (ByteSet, ByteSet) {
        let (mut spaces, mut taken) = (ByteSet::default(), ByteSet::default());
        let silent =
            whitespace.map(|rule| &grammar[rule]).filter(|rule| rule.modifier == Modifier::Silent);
        for alternative in silent.iter().flat_map(|rule| rule.body.alternatives()) {
            let plain = match alternative.kind {
                ExprKind::Newline => ByteSet::of(*b"\r\n"),
                _ => self.class(alternative).map(|set| ByteSet::ascii(&set)).unwrap_or_default(),
            };
            // `\r\n` is one match of `NEWLINE`, so its bytes are plain only if both are.
            if !matches!(alternative.kind, ExprKind::Newline)
                || plain.without(taken.without(spaces)) == plain
            {
                spaces = spaces.union(plain.without(taken));
            }
            taken = taken.union(self.guard(alternative, true).unwrap_or(ByteSet::ALL));
        }
        (spaces, self.trivia.without(spaces))
    }

    fn first(&self, expr: &Expr, is_atomic: bool, rules: &[First]) -> First {
        let reading = |bytes| First { bytes, may_be_empty: false };
        let empty = First { bytes: ByteSet::default(), may_be_empty: true };
        let after_empty = |first: First| match first.may_be_empty && !is_atomic {
            true => First { bytes: first.bytes.union(self.trivia), ..first },
            false => first,
        };
        match &expr.kind {
            ExprKind::Text(text) => {
                text.bytes().next().map_or(empty, |byte| reading(ByteSet::of([byte])))
            }
            ExprKind::AnyCase(text) => text.bytes().next().map_or(empty, |byte| {
                reading(ByteSet::of([byte.to_ascii_lowercase(), byte.to_ascii_uppercase()]))
            }),
            ExprKind::Class { set, .. } => reading(ByteSet::starts(set)),
            ExprKind::Newline => reading(ByteSet::of(*b"\r\n")),
            ExprKind::StartOfInput
            | ExprKind::EndOfInput
            | ExprKind::Ahead(_)
            | ExprKind::NotAhead(_) => empty,
            ExprKind::Stack(_) => First { bytes: ByteSet::ALL, may_be_empty: true },
            ExprKind::Call(rule) => rules[rule.index()],
            ExprKind::Push(inner) => self.first(inner, is_atomic, rules),
            ExprKind::Repeat(inner, times) => {
                let first = self.first(inner, is_atomic, rules);
                after_empty(First {
                    may_be_empty: first.may_be_empty || times.bounds().0 == 0,
                    ..first
                })
            }
            ExprKind::Choice(parts) => parts.iter().fold(First::default(), |all, part| {
                let first = self.first(part, is_atomic, rules);
                First {
                    bytes: all.bytes.union(first.bytes),
                    may_be_empty: all.may_be_empty || first.may_be_empty,
                }
            }),
            ExprKind::Sequence(parts) => {
                let mut all = empty;
                for part in parts {
                    let first = after_empty(self.first(part, is_atomic, rules));
                    all = First { bytes: all.bytes.union(first.bytes), ..first };
                    if !all.may_be_empty {
                        break;
                    }
                }
                if let ExprKind::NotAhead(inner) = &parts[0].kind
                    && let Some(excluded) = self.class(inner).filter(|_| is_atomic)
                {
                    all.bytes = all.bytes.without(ByteSet::ascii(&excluded));
                }
                all
            }
        }
    }
}

fn class(expr: &Expr, rules: &[Option<CharSet>]) -> Option<CharSet> {
    match &expr.kind {
        ExprKind::Class { set, .. } => Some(set.clone()),
        ExprKind::Text(text) => text.parse().ok().map(CharSet::single),
        ExprKind::Call(rule) => rules[rule.index()].clone(),
        ExprKind::Choice(parts) => {
            let sets: Option<Vec<CharSet>> = parts.iter().map(|part| class(part, rules)).collect();
            Some(CharSet::from_ranges(sets?.iter().flat_map(CharSet::ranges)))
        }
        ExprKind::Sequence(parts) => {
            let (last, predicates) = parts.split_last()?;
            predicates.iter().try_fold(class(last, rules)?, |set, predicate| {
                match &predicate.kind {
                    ExprKind::NotAhead(inner) => Some(set.difference(&class(inner, rules)?)),
                    _ => None,
                }
            })
        }
        _ => None,
    }
}
