//! Calls sets of characters what the person's own definitions call them.

use crate::{Alphabet, CharSet};
use base::words::visible;
use base::{Budget, OrderBy, OverBudget};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;

/// The most ranges that are spelt out in a column's heading, and in its full description.
const HEADING_RANGES: usize = 4;
const DESCRIPTION_RANGES: usize = 24;

/// Fewer characters than this are clearer spelt out than as a part of a named class.
const WORTH_A_NAME: usize = 6;

/// Naming columns takes time with the square of the names, so later ones are spelt out instead.
const MOST_NAMES: usize = 200;
const NAMING_WORK: u64 = 500_000;

/// The most characters that an edge's label lists one by one.
const LISTED_SYMBOLS: usize = 6;

/// Named sets of characters, such as `letter`. Of two names for one set, the first is kept.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ClassNames {
    named: Vec<(String, CharSet)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Column {
    pub heading: String,
    pub set: CharSet,
}

impl ClassNames {
    pub fn add(&mut self, name: &str, set: &CharSet) {
        let is_plainer_unnamed = set.len() < 2 || set.complement().is_empty();
        let is_reserved = matches!(name, "other" | "any");
        let is_new = || self.named.iter().all(|(word, known)| known != set && word != name);
        if !is_plainer_unnamed && !is_reserved && self.named.len() < MOST_NAMES && is_new() {
            self.named.push((name.to_owned(), set.clone()));
        }
    }

    /// Each name with its set, in the order they were added.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &CharSet)> {
        self.named.iter().map(|(name, set)| (name.as_str(), set))
    }

    fn largest_first(&self) -> Vec<&(String, CharSet)> {
        let mut named: Vec<_> = self.named.iter().collect();
        named.order_by(|(_, set)| Reverse(set.len()));
        named
    }

    /// About how many steps [`ClassNames::columns`] takes: each name meets each class.
    pub(crate) fn work_to_name(&self, alphabet: &Alphabet) -> u64 {
        let size = |set: &CharSet| set.ranges().count() as u64;
        let of_names: u64 = self.named.iter().map(|(_, set)| size(set)).sum();
        let of_classes: u64 = alphabet.classes().iter().map(size).sum();
        of_names * alphabet.classes().len() as u64 + of_classes * self.named.len() as u64
    }

    /// Splits the classes of `alphabet` into columns that have short, true headings. A plain name
    /// heads all of its set; `other letter` heads the letters that no other column takes.
    pub fn columns(&self, alphabet: &Alphabet) -> Vec<Column> {
        self.columns_spelt(alphabet, |set| spell(set, HEADING_RANGES))
    }

    /// `spelling` heads the columns that no name fits.
    fn columns_spelt(&self, alphabet: &Alphabet, spelling: fn(&CharSet) -> String) -> Vec<Column> {
        let mut left: Vec<CharSet> = alphabet.classes().to_vec();
        let is_named = |set: &CharSet| self.named.iter().any(|(_, known)| known == set);
        let other = left.iter().position(|set| set.is_most_characters() && !is_named(set));
        let other = other.map(|place| left.remove(place)).unwrap_or_default();

        let mut columns = Vec::new();
        for (name, set) in self.largest_first() {
            if let Some(class) = left.iter_mut().find(|class| set.is_subset(class)) {
                *class = class.difference(set);
                columns.push(Column { heading: name.clone(), set: set.clone() });
            }
        }
        columns.order_by(|column| self.named.iter().position(|(_, set)| *set == column.set));

        let mut remainders = Vec::new();
        let mut unlisted = other.clone();
        for (name, set) in self.largest_first() {
            let part = |class: &CharSet| class.intersection(set);
            let Some(class) = left.iter_mut().max_by_key(|class| part(class).len()) else { break };
            let largest = part(class);
            if largest.len() >= WORTH_A_NAME && part(&unlisted).is_empty() {
                *class = class.difference(&largest);
                unlisted = unlisted.union(&largest);
                let mut holders = self.largest_first().into_iter();
                let closest =
                    holders.rfind(|(_, inner)| largest.is_subset(inner) && inner.is_subset(set));
                let name = closest.map_or(name, |(name, _)| name);
                remainders.push(Column { heading: format!("other {name}"), set: largest });
            }
        }

        left.retain(|set| !set.is_empty());
        left.order_by(CharSet::first);
        let spelt = |set: CharSet| Column { heading: spelling(&set), set };
        columns.extend(left.into_iter().map(spelt).chain(remainders));
        if !other.is_empty() {
            let heading = if columns.is_empty() { "any" } else { "other" };
            columns.push(Column { heading: heading.to_owned(), set: other });
        }
        columns
    }

    /// A description that needs no table beside it: `digit, "_"`, `letter except "f"`, `not "*"`.
    pub fn describe(&self, set: &CharSet) -> String {
        if let Some((name, _)) = self.named.iter().find(|(_, known)| known == set) {
            return name.clone();
        }
        match set.complement() {
            rest if rest.is_empty() => "any".to_owned(),
            rest if set.is_most_characters() => match self.parts(&rest).as_slice() {
                [only] if !only.contains(' ') || rest.len() == 1 => format!("not {only}"),
                parts => format!("not ({})", parts.join(", ")),
            },
            _ => self.parts(set).join(", "),
        }
    }

    /// As [`ClassNames::describe`], but with a few characters bare, as in a textbook: `a, b`.
    pub fn label(&self, set: &CharSet) -> String {
        if set.len() > LISTED_SYMBOLS || self.named.iter().any(|(_, known)| known == set) {
            return self.describe(set);
        }
        set.ranges()
            .flat_map(|(first, last)| first..=last)
            .map(symbol)
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// `set` as sets that are easy to write: named ones, then single characters or one class.
    pub fn split(&self, set: &CharSet) -> Vec<CharSet> {
        let (mut left, mut parts) = (set.clone(), Vec::new());
        for (_, named) in self.largest_first() {
            if named.is_subset(&left) {
                left = left.difference(named);
                parts.push(named.clone());
            }
        }
        if left.len() > LISTED_SYMBOLS {
            parts.push(left);
        } else {
            parts.extend(left.ranges().flat_map(|(first, last)| first..=last).map(CharSet::single));
        }
        parts
    }

    /// The columns of a textbook's table over Σ, and their classes. One more class holds any
    /// characters outside Σ. Each of `sets` is a union of columns.
    pub(crate) fn columns_over<'a>(
        &self,
        symbols: &'a CharSet,
        sets: impl IntoIterator<Item = &'a CharSet>,
        budget: &mut Budget,
    ) -> Result<(Vec<Column>, Alphabet), OverBudget> {
        let alphabet = Alphabet::separating(sets.into_iter().chain([symbols]), budget)?;
        let is_affordable = self.work_to_name(&alphabet) <= NAMING_WORK;
        let unnamed = ClassNames::default();
        let spelling =
            |set: &CharSet| set.only().map_or_else(|| spell(set, HEADING_RANGES), symbol);
        let mut columns =
            if is_affordable { self } else { &unnamed }.columns_spelt(&alphabet, spelling);
        // `other` would be untrue if a column were left out beside it.
        if !symbols.is_most_characters() {
            columns.retain(|column| column.set.is_subset(symbols));
        }
        let mut classes: Vec<CharSet> = columns.iter().map(|column| column.set.clone()).collect();
        let outside = CharSet::from_iter(&classes).complement();
        classes.extend(Some(outside).filter(|set| !set.is_empty()));
        Ok((columns, Alphabet::new(classes)))
    }

    /// Descriptions of sets that together make up `set`.
    pub fn parts(&self, set: &CharSet) -> Vec<String> {
        let mut left = set.clone();
        let (mut whole, mut nearly) = (Vec::new(), None);
        for (name, named) in self.largest_first() {
            let (new, missing) = (named.intersection(&left), named.difference(set));
            if missing.is_empty() && new.len() * 2 > named.len() {
                whole.push(name.clone());
            } else if nearly.is_none() && is_clearer_by_exception(&new, &missing) {
                nearly = Some(format!("{name} except {}", spell(&missing, DESCRIPTION_RANGES)));
            } else {
                continue;
            }
            left = left.difference(named);
        }
        // The exception comes last, so that nothing after it can be read as a part of it.
        whole.extend((!left.is_empty()).then(|| spell(&left, DESCRIPTION_RANGES)));
        whole.extend(nearly);
        whole
    }
}

fn is_clearer_by_exception(present: &CharSet, missing: &CharSet) -> bool {
    let is_mostly_present = present.len() >= WORTH_A_NAME.max(3 * missing.len());
    !missing.is_empty() && is_mostly_present && missing.ranges().count() < present.ranges().count()
}

impl Column {
    /// The characters themselves, whatever the heading calls them.
    pub fn members(&self) -> String {
        match self.set.complement() {
            rest if rest.is_empty() => "any character".to_owned(),
            rest if self.set.is_most_characters() => {
                format!("any character except {}", spell(&rest, DESCRIPTION_RANGES))
            }
            _ => spell(&self.set, DESCRIPTION_RANGES),
        }
    }
}

/// A character as a textbook writes it: bare, unless it could be missed or misread.
fn symbol(c: char) -> String {
    let shown = visible(c.encode_utf8(&mut [0; 4]));
    let is_clear = !c.is_whitespace() && shown.chars().count() == 1 && !",\"ελΣ∅".contains(c);
    if is_clear { shown } else { spell(&CharSet::single(c), 1) }
}

/// `"_" "a"–"f"`, cut short after `most` ranges.
fn spell(set: &CharSet, most: usize) -> String {
    let quoted = |c: char| match c {
        '"' | '\\' => format!("\"\\{c}\""),
        _ => format!("\"{}\"", visible(c.encode_utf8(&mut [0; 4]))),
    };
    let range = |(first, last): (char, char)| match last as u32 - first as u32 {
        0 => quoted(first),
        // Few people know what lies between two signs.
        1..=3 if !first.is_alphanumeric() || last as u32 == first as u32 + 1 => {
            (first..=last).map(quoted).collect::<Vec<_>>().join(" ")
        }
        _ => format!("{}–{}", quoted(first), quoted(last)),
    };
    let mut ranges: Vec<String> = set.ranges().take(most).map(range).collect();
    ranges.extend(set.ranges().nth(most).map(|_| "…".to_owned()));
    ranges.join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_description_uses_a_name_only_for_all_of_its_set_or_with_the_exceptions() {
        let set = |ranges: &[(char, char)]| CharSet::from_ranges(ranges.iter().copied());
        let (letter, digit) = (set(&[('a', 'z')]), set(&[('0', '9')]));
        let mut names = ClassNames::default();
        names.add("letter", &letter);
        names.add("digit", &digit);
        let described = [
            (digit.union(&CharSet::single('_')), r#"digit, "_""#),
            (digit.union(&set(&[('a', 'e'), ('g', 'z')])), r#"digit, letter except "f""#),
            (set(&[('1', '9')]), r#""1"–"9""#),
            (set(&[('*', ',')]), r#""*" "+" ",""#),
            (digit.complement(), "not digit"),
            (set(&[('\n', '\n'), ('"', '"')]).complement(), r#"not ("\n" "\"")"#),
            (CharSet::any(), "any"),
        ];
        for (set, description) in described {
            assert_eq!(names.describe(&set), description);
        }
    }
}
