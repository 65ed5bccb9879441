use crate::{Dfa, Pattern, State};

/// Reading one character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// Where `read` is in the text, in bytes.
    pub offset: usize,
    pub read: char,
    pub class: usize,
    pub from: State,
    /// `None` if there is no move, which ends the run.
    pub to: Option<State>,
}

impl Step {
    pub const fn end(&self) -> usize {
        self.offset + self.read.len_utf8()
    }
}

impl Dfa {
    /// The steps through `text`, up to its end or to the first character that has no move.
    pub fn run<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Step> + 'a {
        text.char_indices().scan(Some(State::START), |state, (offset, read)| {
            let (from, class) = ((*state)?, self.alphabet().class_of(read));
            *state = self.row(from)[class];
            Some(Step { offset, read, class, from, to: *state })
        })
    }

    /// What the whole of `text` is accepted as.
    pub fn recognise(&self, text: &str) -> Option<Pattern> {
        self.accepts(self.run(text).last().map_or(Some(State::START), |step| step.to)?)
    }

    /// The length in bytes of the longest accepted beginning of `text` that is not empty, and what
    /// it is. Also how many characters were read to find that out.
    pub fn longest_match(&self, text: &str) -> (Option<(usize, Pattern)>, usize) {
        self.run(text).fold((None, 0), |(longest, read), step| {
            let accepted = step.to.and_then(|state| self.accepts(state));
            (accepted.map(|pattern| (step.end(), pattern)).or(longest), read + 1)
        })
    }
}
