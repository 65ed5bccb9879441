//! The field `doc=VERSION.DATAz` of a link. DATA is the file's text, by zlib and URL-safe Base64.

use crate::record::{OTHER_VERSION, Record, too_large};
use crate::{Snapshot, VERSION};
use base::limits;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

pub const KEY: &str = "doc";

/// Programs that turn text into links would leave out a final `-` or `_`.
const END: char = 'z';
const EFFORT: u8 = 6;

const CUT_SHORT: &str = "was cut short or changed on its way, as mail programs do to long links. \
                         Copy all of it into the address bar, or ask for the document as a file.";

/// The field, key and all. `None` if a browser would not take so long a link.
pub fn write(snapshot: &Snapshot) -> Option<String> {
    pack(&Record::new(snapshot).to_text()).map(|value| format!("{KEY}={value}"))
}

/// Any text, as a field's value.
pub fn pack(text: &str) -> Option<String> {
    let packed = (text.len() <= limits::DOCUMENT_BYTES)
        .then(|| URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(text.as_bytes(), EFFORT)))?;
    (packed.len() <= limits::LINK_BYTES).then(|| format!("{VERSION}.{packed}{END}"))
}

/// Takes what follows `doc=`. A fault is a sentence or two.
pub fn read(value: &str) -> Result<Snapshot, String> {
    snapshot_in(value).map_err(|fault| format!("This link {fault}"))
}

/// Takes what [`pack`] wrote.
pub fn read_text(value: &str) -> Result<String, String> {
    let text = unpack(value).and_then(|it| String::from_utf8(it).or(Err(CUT_SHORT.to_owned())));
    text.map_err(|fault| format!("This link {fault}"))
}

fn unpack(value: &str) -> Result<Vec<u8>, String> {
    let (version, data) = value.split_once('.').ok_or(CUT_SHORT)?;
    match version.parse() {
        Ok(VERSION) => {}
        Ok(later) if later > VERSION => return Err(OTHER_VERSION.to_owned()),
        _ => return Err(CUT_SHORT.to_owned()),
    }
    // Mail breaks lines, quotes them, and takes in a sentence's full stop. The checksum guards the rest.
    let data = data.replace(|it: char| !it.is_ascii_alphanumeric() && it != '-' && it != '_', "");
    let packed = data.strip_suffix(END).and_then(|data| URL_SAFE_NO_PAD.decode(data).ok());
    decompress_to_vec_zlib_with_limit(&packed.ok_or(CUT_SHORT)?, limits::DOCUMENT_BYTES).map_err(
        |error| match error.status {
            TINFLStatus::HasMoreOutput => too_large(),
            _ => CUT_SHORT.to_owned(),
        },
    )
}

fn snapshot_in(value: &str) -> Result<Snapshot, String> {
    let record: Record = toml::from_slice(&unpack(value)?).map_err(|_| {
        "does not hold a document that this version of Parsescope can read. \
         Reload the page, and open it again."
    })?;
    record.into_snapshot()
}
