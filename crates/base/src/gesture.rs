//! What a person can do to the diagram of an automaton.

use serde::{Deserialize, Serialize};

/// States are given by name. An edge is all that leads from one state to another, as the diagram
/// draws it, and its label is as a person types it: `a`, `a,b`, `[0-9]`, `ε`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Gesture {
    AddState {
        name: String,
    },
    /// If it is the start, the first state that is left takes its place.
    DeleteState {
        name: String,
    },
    RenameState {
        name: String,
        new_name: String,
    },
    SetStart {
        name: String,
    },
    ToggleFinal {
        name: String,
    },
    AddEdge {
        from: String,
        to: String,
        label: String,
    },
    RelabelEdge {
        from: String,
        to: String,
        label: String,
    },
    DeleteEdge {
        from: String,
        to: String,
    },
}
