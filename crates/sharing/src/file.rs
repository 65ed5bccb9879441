//! A `.parsescope` file: TOML, in which a grammar and a source read as they were typed.

use crate::record::{OTHER_VERSION, Record, too_large};
use crate::{Snapshot, VERSION};
use base::words::quoted;
use base::{Diagnostic, LineIndex, limits, lookalike};
use serde::Deserialize;

pub const EXTENSION: &str = "parsescope";

pub fn write(snapshot: &Snapshot) -> String {
    let mut record = Record::new(snapshot);
    record.parsescope = Some(VERSION);
    format!("# To open this document, drop it on Parsescope's page.\n{}", record.to_text())
}

/// A fault is a sentence or two.
pub fn read(text: &str) -> Result<Snapshot, String> {
    snapshot_in(text).map_err(|fault| format!("This file {fault}"))
}

fn snapshot_in(text: &str) -> Result<Snapshot, String> {
    /// Another version may have any other keys.
    #[derive(Deserialize)]
    struct Head {
        parsescope: Option<u32>,
    }
    if text.len() > limits::DOCUMENT_BYTES {
        return Err(too_large());
    }
    // A document's own carriage returns are written as escapes, so these are an editor's.
    let text = text.replace("\r\n", "\n");
    let explain = |error| mistake(&text, &error);
    match toml::from_str::<Head>(&text).map_err(explain)?.parsescope {
        Some(VERSION) => toml::from_str::<Record>(&text).map_err(explain)?.into_snapshot(),
        Some(later) if later > VERSION => Err(OTHER_VERSION.to_owned()),
        _ => Err(format!("is not a Parsescope document: it lacks `parsescope = {VERSION}`.")),
    }
}

/// The parser's own words name Rust's types, so the line is shown instead.
fn mistake(text: &str, error: &toml::de::Error) -> String {
    let offset = text.floor_char_boundary(error.span().map_or(0, |span| span.start));
    let line_at = |offset: usize| LineIndex::new(text).position(text, offset as u32).line;
    let is_good = |text: &str| toml::from_str::<Record>(text).is_ok();
    if let Some(Diagnostic { span, hint: Some(hint), .. }) =
        lookalike::culprit(text, offset, is_good)
    {
        return format!("cannot be read at line {}: {hint}.", line_at(span.start as usize));
    }
    let line = line_at(offset);
    let from = text[..offset].rfind('\n').map_or(0, |end| end + 1);
    match text[from..].lines().next().filter(|_| offset < text.trim_end().len()) {
        Some(words) => format!(
            "cannot be read at line {line}, {}. Check the key, its value and the quotes.",
            quoted(words.trim())
        ),
        None => "ends too soon, or a quote in it is not closed.".to_owned(),
    }
}
