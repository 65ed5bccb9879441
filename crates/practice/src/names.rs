//! The names that a student gives to states.

use crate::typed::is_nothing;
use base::limits;

/// Past this many, new names are all one, which matches no state.
const MOST: usize = 3 * limits::WORKSHEET_STATES;

/// Those of the rows come first. The rest are only mentioned in cells.
#[derive(Default)]
pub struct Names(pub Vec<Name>);

pub struct Name {
    /// Several if it is a set, and none for the empty set. They are in order.
    pub words: Vec<String>,
    pub is_set: bool,
    pub row: Option<usize>,
}

impl Name {
    pub fn new(text: &str, row: Option<usize>) -> Name {
        let inner =
            text.strip_prefix(['{', '[', '(']).and_then(|it| it.strip_suffix(['}', ']', ')']));
        let mut words = if is_nothing(text) { Vec::new() } else { words(inner.unwrap_or(text)) };
        words.sort_unstable();
        words.dedup();
        Name { is_set: inner.is_some() || words.len() != 1, words, row }
    }

    /// Whether one could be meant by the other: `q1` by `Q1`, and `I5` by `5`.
    fn is_like(&self, other: &Name) -> bool {
        let ([own], [other]) = (&self.words[..], &other.words[..]) else { return false };
        let number =
            |word: &'_ str| word.trim_start_matches(|c: char| c.is_alphabetic() || c == '_').len();
        let is_short_for = |short: &str, long: &str| {
            !short.is_empty()
                && number(short) == short.len()
                && long[long.len() - number(long)..] == *short
        };
        own.eq_ignore_ascii_case(other) || is_short_for(own, other) || is_short_for(other, own)
    }
}

pub fn words(text: &str) -> Vec<String> {
    let words = text.split(|c: char| c == ',' || c.is_whitespace());
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

impl Names {
    /// `None` if an earlier row has that name.
    pub fn add_row(&mut self, text: &str, row: usize) -> Option<usize> {
        let name = Name::new(text, Some(row));
        self.0.iter().all(|known| known.words != name.words).then(|| {
            self.0.push(name);
            self.0.len() - 1
        })
    }

    /// The row with just that name.
    pub fn exact_row(&self, text: &str) -> Option<usize> {
        let name = Name::new(text, None);
        self.0.iter().position(|known| known.row.is_some() && known.words == name.words)
    }

    /// The name of a row, if the text can mean only that one, and otherwise a name with no row.
    pub fn mention(&mut self, text: &str) -> usize {
        let name = Name::new(text, None);
        if let Some(same) = self.0.iter().position(|known| known.words == name.words) {
            return same;
        }
        let alike =
            (0..self.0.len()).filter(|&it| self.0[it].row.is_some() && self.0[it].is_like(&name));
        match Vec::from_iter(alike)[..] {
            [only] => only,
            _ if self.0.len() == MOST => MOST,
            _ => {
                self.0.push(name);
                self.0.len() - 1
            }
        }
    }
}
