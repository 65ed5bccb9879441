//! A document with its view, as a readable file and as a link. The link is the file, compressed.
//!
//! Both outlive the release that wrote them, so they hold names and offsets, and none of the
//! engine's numbers. Both may come from anyone.

pub mod fields;
pub mod file;
pub mod link;
mod record;

use protocol::Document;
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Snapshot {
    pub document: Document,
    pub view: View,
}

/// What is on screen. Panes and views go by their names in links; the page skips one that it lacks.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct View {
    /// If not all of them.
    pub panes: Option<Vec<String>>,
    /// The views that panes are switched to, or the second workspace's stage.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub stages: Vec<String>,
    /// The pane that fills the window.
    pub filling: Option<String>,
    /// The pane in sight on a narrow screen.
    pub tab: Option<String>,
    /// The view whose stepper is under way, and its step.
    pub step: Option<(String, u32)>,
    /// Byte offsets in the source.
    pub selection: Option<(u32, u32)>,
    /// The panes' options that are on.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<String>,
}
