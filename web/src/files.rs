//! Text that comes in as a file, and goes out as a file or to the clipboard.

use crate::app::Command;
use crate::ui::{closest, window};
use base::limits;
use base::words::quoted;
use gloo_events::{EventListener, EventListenerOptions, EventListenerPhase};
use protocol::{Definition, Document};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, DragEvent, File, FileReader, HtmlElement, Url};
use yew::Callback;

/// How long a download may take to start.
const DOWNLOAD_MS: u32 = 60_000;

/// A file may be dropped anywhere on the page. An editor would otherwise paste it in.
pub fn on_drop(on_command: Callback<Command>) -> [EventListener; 2] {
    let first = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
    ["dragover", "drop"].map(|name| {
        let on_command = on_command.clone();
        EventListener::new_with_options(&window(), name, first, move |event| {
            let data = event.unchecked_ref::<DragEvent>().data_transfer();
            let Some(data) = data.filter(|data| data.types().includes(&"Files".into(), 0)) else {
                return;
            };
            event.prevent_default();
            event.stop_propagation();
            if let Some(file) =
                data.files().and_then(|files| files.get(0)).filter(|_| name == "drop")
            {
                open(&file, closest(event, ".pane.other").is_some(), on_command.clone());
            }
        })
    })
}

pub fn open(file: &File, is_other: bool, on_command: Callback<Command>) {
    let name = file.name();
    let refusal = |name: &str, why: &str| Command::Tell(format!("{} {why}", quoted(name)));
    let most = if is_document(&name) { limits::DOCUMENT_BYTES } else { limits::SOURCE_BYTES };
    if file.size() > most as f64 {
        return on_command.emit(refusal(&name, "is too large to open."));
    }
    let Ok(reader) = FileReader::new() else { return };
    let read = reader.clone();
    let on_end = move || {
        on_command.emit(match read.result().ok().and_then(|text| text.as_string()) {
            None => refusal(&name, "could not be read."),
            Some(text) if text.contains(char::REPLACEMENT_CHARACTER) => {
                refusal(&name, "is not text in UTF-8. Save it again with that encoding.")
            }
            Some(text) => Command::OpenFile(name, text.replace("\r\n", "\n"), is_other),
        });
    };
    reader.set_onloadend(Some(Closure::once_into_js(on_end).unchecked_ref()));
    reader.read_as_text(file).ok();
}

/// A file's extension says what it is. With none that is known, it is the main text of the
/// workspace that is `open`.
pub fn document(name: &str, text: String, open: &Document) -> Document {
    let extension = name.rsplit('.').next().unwrap_or_default().to_ascii_lowercase();
    let is_built_in = gallery::built_in_names().any(|built_in| built_in == extension);
    let kept = |is_regular: bool| {
        if open.is_regular() == is_regular { open.source.clone() } else { String::new() }
    };
    let (definition, source) = match extension.as_str() {
        "jff" | "jflap" if gallery::is_jflap_grammar(&text) => {
            (Definition::Grammar(text), kept(false))
        }
        "re" | "fsa" | "jff" | "jflap" => (Definition::Regular(text), kept(true)),
        "pest" | "bnf" | "ebnf" | "cfg" => (gallery::definition_of(&text), kept(false)),
        _ if is_built_in => (Definition::BuiltIn(extension), text),
        _ if open.is_regular() => (Definition::Regular(text), kept(true)),
        _ => return Document { source: text, ..open.clone() },
    };
    Document { definition, source, ..Document::default() }
}

pub fn download(name: &str, text: &str) {
    let blob = Blob::new_with_str_sequence(&js_sys::Array::of1(&text.into()));
    blob.iter().for_each(|blob| download_blob(name, blob));
}

pub fn download_blob(name: &str, blob: &Blob) {
    let start = || {
        let (address, link) =
            (Url::create_object_url_with_blob(blob)?, crate::ui::document().create_element("a")?);
        link.set_attribute("href", &address)?;
        link.set_attribute("download", name)?;
        link.unchecked_into::<HtmlElement>().click();
        gloo_timers::callback::Timeout::new(DOWNLOAD_MS, move || {
            drop(Url::revoke_object_url(&address))
        })
        .forget();
        Ok::<(), JsValue>(())
    };
    start().ok();
}

pub fn copy(text: &str, on_command: Callback<Command>) {
    let clipboard = window().navigator().clipboard();
    // A page that is not served securely has none.
    let written = (!clipboard.is_undefined()).then(|| clipboard.write_text(text));
    yew::platform::spawn_local(async move {
        let is_copied = match written {
            Some(written) => written.await.is_ok(),
            None => false,
        };
        let why = "The browser does not let this page copy. Select the text, and copy it yourself.";
        on_command.emit(if is_copied { Command::Copied } else { Command::Tell(why.to_owned()) });
    });
}

/// Whether it is a file that Parsescope saved. Some systems add `.txt` to the name.
pub fn is_document(name: &str) -> bool {
    name.split('.').skip(1).any(|part| part.eq_ignore_ascii_case(sharing::file::EXTENSION))
}
