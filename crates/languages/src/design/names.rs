//! Identifiers for a grammar's names, which can be anything.

use super::OPERATORS;
use rustc_hash::FxHashSet;

const LONGEST: usize = 40;

/// What Java, C or the generated code has a use for.
const CLASSES: &str = "absyn astnode position token kind string object list arraylist";
const MEMBERS: &str = "pos op token children evaltype base abstract alignas alignof asm assert auto bool boolean \
    break byte case catch char class const constexpr continue default do double else enum extends extern \
    false final finally float for goto i386 if implements import inline instanceof int interface linux long \
    native new null nullptr package private protected public register restrict return short signed sizeof \
    static strictfp struct super switch synchronized this throw throws transient true try typedef typeof \
    union unix unsigned void volatile while";

/// No two differ in letter case alone, as Java keeps each class in a file of its name.
#[derive(Default)]
pub struct Names {
    taken: FxHashSet<String>,
    reserved: &'static str,
}

impl Names {
    pub fn of_classes() -> Names {
        Names { taken: FxHashSet::from_iter([OPERATORS.to_lowercase()]), reserved: CLASSES }
    }

    pub fn of_members() -> Names {
        Names { reserved: MEMBERS, ..Names::default() }
    }

    pub fn class(&mut self, name: &str) -> String {
        self.unique(title(name), "Node")
    }

    pub fn member(&mut self, name: &str) -> String {
        let mut name = title(name);
        name[..1].make_ascii_lowercase();
        self.unique(name, "Part")
    }

    fn unique(&mut self, mut stem: String, suffix: &str) -> String {
        if self.reserved.split_whitespace().any(|word| word.eq_ignore_ascii_case(&stem)) {
            stem += suffix;
        }
        let mut names =
            std::iter::once(stem.clone()).chain((2..).map(|number| format!("{stem}{number}")));
        names.find(|name| self.taken.insert(name.to_lowercase())).unwrap_or_default()
    }
}

/// `StmtList` for `stmt-list` and for `STMT_LIST`, and `EPrime` for `E'`. It is ASCII, and starts with a capital.
pub fn title(name: &str) -> String {
    let mut title = String::new();
    let name = name
        .strip_prefix('"')
        .and_then(|name| name.strip_suffix('"'))
        .unwrap_or(name)
        .replace('\'', " prime ");
    for word in name.split(|c: char| !c.is_alphanumeric()) {
        let is_shouted = word.len() > 2 && !word.contains(char::is_lowercase);
        for (index, c) in word.chars().enumerate() {
            match c {
                _ if !c.is_ascii() => title += &format!("U{:x}", c as u32),
                _ if index == 0 => title.push(c.to_ascii_uppercase()),
                _ => title.push(if is_shouted { c.to_ascii_lowercase() } else { c }),
            }
        }
    }
    title.truncate(LONGEST);
    if title.starts_with(char::is_alphabetic) { title } else { format!("Symbol{title}") }
}
