//! Which methods can parse a grammar.

use crate::{Analysis, LrMethod, TooLarge};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Ll1,
    Lr(LrMethod),
}

impl Method {
    pub const ALL: [Method; 5] = [
        Method::Ll1,
        Method::Lr(LrMethod::Lr0),
        Method::Lr(LrMethod::Slr1),
        Method::Lr(LrMethod::Lalr1),
        Method::Lr(LrMethod::Lr1),
    ];

    pub const fn name(self) -> &'static str {
        match self {
            Method::Ll1 => "LL(1)",
            Method::Lr(method) => method.name(),
        }
    }

    /// What to say when [`Analysis::proof_of_unambiguity`] gives this method.
    pub fn proof_in_words(self) -> String {
        format!(
            "Unambiguous: its {} table has no conflict, which proves that no sentence has two trees.",
            self.name()
        )
    }
}

/// One method's line of the verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    /// Nothing for LL(1).
    pub states: Option<usize>,
    /// Cells with several actions once precedence is applied.
    pub conflicts: usize,
    /// Cells in which precedence decided something.
    pub settled: usize,
}

impl Standing {
    /// The table has no conflict even before precedence, which proves the grammar unambiguous.
    pub const fn is_in_class(self) -> bool {
        self.conflicts == 0 && self.settled == 0
    }
}

impl Analysis {
    pub fn standing(&self, method: Method) -> Result<Standing, TooLarge> {
        Ok(match method {
            Method::Ll1 => {
                Standing { states: None, conflicts: self.ll()?.conflict_count(), settled: 0 }
            }
            Method::Lr(method) => {
                let table = self.lr(method)?;
                let (conflicts, settled) = (table.conflict_count(), table.settled_cell_count());
                Standing { states: Some(table.states().len()), conflicts, settled }
            }
        })
    }

    /// The first method whose table proves the grammar unambiguous. Later tables are not built.
    pub fn proof_of_unambiguity(&self) -> Option<Method> {
        Method::ALL
            .into_iter()
            .find(|&method| self.standing(method).is_ok_and(Standing::is_in_class))
    }
}
