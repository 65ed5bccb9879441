use base::words::number;
use base::{Budget, Diagnostic, OverBudget, Span, limits};

/// The limit that a construction ran into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TooLarge {
    NfaStates,
    DfaStates,
    TableCells,
    Product,
    EliminationStates,
    Expression,
    PairTable,
    Work,
}

impl From<OverBudget> for TooLarge {
    fn from(_: OverBudget) -> TooLarge {
        TooLarge::Work
    }
}

/// What one construction may spend.
pub(crate) const fn budget() -> Budget {
    Budget::new(limits::AUTOMATON_WORK)
}

impl TooLarge {
    pub(crate) fn if_over(self, size: usize, limit: usize) -> Result<(), TooLarge> {
        if size > limit { Err(self) } else { Ok(()) }
    }

    pub fn diagnostic(self, span: Span) -> Diagnostic {
        let past = |what: &str, limit: usize, unit: &str| {
            format!("{what} is past the limit of {} {unit}", number(limit))
        };
        let (message, hint) = match self {
            TooLarge::NfaStates => (
                past("the NFA", limits::NFA_STATES, "states"),
                "each count such as `{1000}`, and each use of a name, is written out in full",
            ),
            TooLarge::DfaStates => (
                past("the DFA", limits::SUBSET_STATES, "states"),
                "a DFA may need a state for every set of NFA states; the NFA and test strings still work",
            ),
            TooLarge::TableCells => (
                past("the transition table", limits::TABLE_CELLS, "cells"),
                "it has a column for each symbol that is treated differently; a class such as `[a-z]` takes just one",
            ),
            TooLarge::Product => (
                past("the combined automaton", limits::DFA_STATES, "states"),
                "it may need a state for every pair of states of the two",
            ),
            TooLarge::EliminationStates => (
                past("for state elimination, the automaton", limits::ELIMINATION_STATES, "states"),
                "the expression can grow fourfold with each state",
            ),
            TooLarge::Expression => (
                past("the expression", limits::EXPRESSION_PARTS, "symbols and operators"),
                "the expression can grow fourfold with each state that is eliminated",
            ),
            TooLarge::PairTable => (
                past("for the table of pairs, the DFA", limits::PAIR_TABLE_STATES, "states"),
                "the partition rounds find the same groups",
            ),
            TooLarge::Work => (
                past("this", limits::AUTOMATON_WORK as usize, "steps of work"),
                "try smaller counts, fewer states or a shorter string",
            ),
        };
        Diagnostic::limit(span, message).with_hint(hint)
    }
}
