//! What can be told of each part of a pattern without an automaton.

use automata::{CharSet, Expr, Regex};

const SAMPLE_CHARS: usize = 40;

#[derive(Clone, Default)]
pub struct Facts {
    /// The start of a short text that it matches, which is empty only if all are.
    pub sample: String,
    /// Whether `sample` is all that it matches, letter case aside.
    pub is_fixed: bool,
    /// Its length in bytes, if Flex sees that it has just one. Any `|` hides that.
    pub length: Option<u32>,
    pub first: CharSet,
    is_nullable: bool,
}

/// One for each node.
pub fn of(regex: &Regex) -> Vec<Facts> {
    let mut all: Vec<Facts> = Vec::with_capacity(regex.ids().len());
    for id in regex.ids() {
        let varied = |part: &Facts, is_nullable| Facts {
            is_fixed: false,
            length: None,
            is_nullable: is_nullable || part.is_nullable,
            ..part.clone()
        };
        all.push(match regex[id] {
            Expr::Nothing | Expr::Epsilon => {
                Facts { is_fixed: true, length: Some(0), is_nullable: true, ..Facts::default() }
            }
            Expr::Class(ref label) => {
                let (set, example) = (&label.set, label.set.example());
                let is_case_pair = example.is_some_and(|c| {
                    set.len() == 2 && c.is_ascii_lowercase() && set.contains(c.to_ascii_uppercase())
                });
                Facts {
                    sample: String::from_iter(example),
                    is_fixed: is_case_pair || set.only().is_some_and(|c| c.is_ascii()),
                    length: Some(1),
                    first: set.clone(),
                    is_nullable: false,
                }
            }
            Expr::Concat(left, right) => concatenation(&all[left.index()], &all[right.index()]),
            Expr::Union(left, right) => {
                let (left, right) = (&all[left.index()], &all[right.index()]);
                Facts { first: left.first.union(&right.first), ..varied(left, right.is_nullable) }
            }
            Expr::Star(body) | Expr::Optional(body) => varied(&all[body.index()], true),
            Expr::Plus(body) => varied(&all[body.index()], false),
            Expr::Repeat { body, min, .. } => varied(&all[body.index()], min == 0),
            Expr::Use(definition) => all[regex[definition].body.index()].clone(),
        });
    }
    all
}

fn concatenation(left: &Facts, right: &Facts) -> Facts {
    let sample: String =
        left.sample.chars().chain(right.sample.chars()).take(SAMPLE_CHARS).collect();
    Facts {
        is_fixed: left.is_fixed && right.is_fixed && sample.len() < SAMPLE_CHARS,
        sample,
        length: left.length.zip(right.length).and_then(|(left, right)| left.checked_add(right)),
        first: if left.is_nullable { left.first.union(&right.first) } else { left.first.clone() },
        is_nullable: left.is_nullable && right.is_nullable,
    }
}
