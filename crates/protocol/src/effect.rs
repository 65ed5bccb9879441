//! What the controls of a board do.

use crate::{Document, Place, Target, Text, Topic};
use base::{Fix, Gesture};
use serde::{Deserialize, Serialize};

/// What the page is to do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Effect {
    Select(Target),
    /// Gives one of the document's settings a value, or with an empty one its default.
    Set(String, String),
    /// It can be undone like any typing.
    Edit(Text, Fix),
    /// A stage of the second workspace, or another view of a pane in the first.
    Show(Topic),
    /// Puts a board's stepper at a step.
    Step(Topic, u32),
    Place(Vec<Place>),
    /// Forgets where the states of the diagram with this key were put.
    LayOut(String),
    Ask(Errand),
    /// As a new document. The one that was open is kept.
    Open(Box<Document>),
    Download {
        name: String,
        text: String,
    },
    Copy(String),
    Tell(String),
    /// For the edit of the grammar that comes with it.
    OfferUndo,
    /// For the dialog that asked for it.
    Offer(Box<crate::Export>),
}

/// Work for the engine that is done once, when a person asks. It comes to a list of effects.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Errand {
    /// They make one edit.
    Draw(Vec<Gesture>),
    Operate(Operation),
    /// Of the automaton that the topic shows.
    SaveAsJflap(Topic),
    OpenAsDefinition(Topic),
    /// Puts the string under test.
    Try(String),
    /// Of the program that is shown.
    CopyCode,
    SaveCode,
    Export(crate::ExportRequest),
    /// Of the grammar as a Bison file, and of its scanner as a Flex file.
    SaveAsBison,
    SaveAsFlex,
    /// Rewrites the grammar as the Analysis view shows it.
    Transform,
    /// Starts or goes on with the long job of a board, or with `false` stops it.
    Search(Topic, bool),
    /// Grades the answer to an exercise, or the table that is being tried.
    Check,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Operation {
    Union,
    Intersection,
    Difference,
    Complement,
    Reversal,
}
