use crate::State;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// How the states of a DFA are called. A name is made only when it is shown.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StateNames {
    style: Style,
    /// For a DFA that keeps only some states of another, the number that each had there.
    origins: Option<Vec<State>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Style {
    Numbered(char),
    Letters,
    Given(Arc<[String]>),
}

impl StateNames {
    /// `S0`, `S1` and so on.
    pub const fn numbered(prefix: char) -> StateNames {
        StateNames { style: Style::Numbered(prefix), origins: None }
    }

    /// `A` to `Z`, then `AA`, `AB` and so on.
    pub const fn letters() -> StateNames {
        StateNames { style: Style::Letters, origins: None }
    }

    pub fn given(names: impl IntoIterator<Item = String>) -> StateNames {
        StateNames { style: Style::Given(names.into_iter().collect()), origins: None }
    }

    /// The names of just `kept`, in that order.
    pub(crate) fn keeping(&self, kept: &[State]) -> StateNames {
        let origins = kept.iter().map(|&state| self.origin(state)).collect();
        StateNames { style: self.style.clone(), origins: Some(origins) }
    }

    fn origin(&self, state: State) -> State {
        self.origins.as_ref().map_or(state, |origins| origins[state.index()])
    }

    pub fn of(&self, state: State) -> String {
        let number = self.origin(state).index();
        match &self.style {
            Style::Numbered(prefix) => format!("{prefix}{number}"),
            Style::Given(names) => names[number].clone(),
            Style::Letters => {
                let places = std::iter::successors(Some(number), |rest| (rest / 26).checked_sub(1));
                let letters: Vec<char> =
                    places.map(|it| char::from(b'A' + (it % 26) as u8)).collect();
                letters.into_iter().rev().collect()
            }
        }
    }
}
