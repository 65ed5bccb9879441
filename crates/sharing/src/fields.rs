//! The keys of a file in any other format, such as the JSON of a widget's messages.

use crate::Snapshot;
use crate::record::Record;
use serde::{Deserialize, Deserializer, Serialize};

/// A document has just one of these.
pub const DEFINITIONS: [&str; 3] = ["language", "grammar", "regex"];

pub fn of(snapshot: &Snapshot) -> impl Serialize + use<> {
    Record::new(snapshot)
}

/// A fault is a sentence or two.
pub fn read<'de>(fields: impl Deserializer<'de>) -> Result<Snapshot, String> {
    let record = Record::deserialize(fields).map_err(|error| format!("cannot be read: {error}."));
    record.and_then(Record::into_snapshot).map_err(|fault| format!("This document {fault}"))
}
