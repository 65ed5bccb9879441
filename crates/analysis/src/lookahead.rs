use cfg::{Grammar, TerminalId};

/// A terminal or the end marker: a column of a parse table. Terminals keep their numbers, and the
/// end marker is last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Lookahead(pub u32);

impl From<TerminalId> for Lookahead {
    fn from(terminal: TerminalId) -> Lookahead {
        Lookahead(terminal.0)
    }
}

impl Lookahead {
    pub fn end(grammar: &Grammar) -> Lookahead {
        Lookahead(grammar.terminals().len() as u32)
    }

    pub fn all(grammar: &Grammar) -> impl Iterator<Item = Lookahead> + Clone + use<> {
        (0..=Lookahead::end(grammar).0).map(Lookahead)
    }

    /// Nothing for the end marker.
    pub fn terminal(self, grammar: &Grammar) -> Option<TerminalId> {
        (self < Lookahead::end(grammar)).then_some(TerminalId(self.0))
    }

    /// What a parser sees when it has read `position` terminals.
    pub fn at(grammar: &Grammar, input: &[TerminalId], position: usize) -> Lookahead {
        input.get(position).map_or(Lookahead::end(grammar), |&terminal| terminal.into())
    }

    /// The words that a set of lookaheads takes.
    pub(crate) fn width(grammar: &Grammar) -> usize {
        grammar.terminals().len() / 64 + 1
    }
}
