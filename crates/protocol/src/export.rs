//! What a pane holds, written out whole.

use crate::Topic;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Format {
    Svg,
    /// The SVG at the size of the bitmap, which the page then draws.
    Png,
    Tikz,
    Dot,
    /// What Word pastes as a table.
    Html,
    Latex,
    Markdown,
    Csv,
}

impl Format {
    pub const fn name(self) -> &'static str {
        match self {
            Format::Svg => "SVG",
            Format::Png => "PNG",
            Format::Tikz => "TikZ",
            Format::Dot => "DOT",
            Format::Html => "Word",
            Format::Latex => "LaTeX",
            Format::Markdown => "Markdown",
            Format::Csv => "CSV",
        }
    }

    pub const fn extension(self) -> &'static str {
        match self {
            Format::Svg => "svg",
            Format::Png => "png",
            Format::Tikz | Format::Latex => "tex",
            Format::Dot => "dot",
            Format::Html => "html",
            Format::Markdown => "md",
            Format::Csv => "csv",
        }
    }
}

/// What a pane shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Content {
    Tokens,
    ParseTree,
    Ast,
    Table,
    Board(Topic),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ExportRequest {
    pub content: Content,
    /// Which of [`Export::choices`].
    pub choice: u32,
    /// If it does not apply, the first that does is taken.
    pub format: Option<Format>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Export {
    pub request: ExportRequest,
    /// The pane's tables, trees and diagrams, and then all of a kind where it has several.
    pub choices: Vec<String>,
    /// Those that apply to the chosen one, and the one that was taken.
    pub formats: Vec<Format>,
    pub format: Option<Format>,
    /// Or why there is none.
    pub file: Result<ExportedFile, String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ExportedFile {
    pub name: String,
    pub text: String,
    /// With HTML, the same cells between tabs, for programs that paste only plain text.
    pub plain: String,
}
