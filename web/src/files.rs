//! Text that comes in as a file, and goes out as a file or to the clipboard.

mod opening;

pub use opening::{Given, Opening, is_document};

use crate::app::Command;
use crate::ui::{closest, window};
use base::limits;
use gloo_events::{EventListener, EventListenerOptions, EventListenerPhase};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, DragEvent, File, FileList, FileReader, HtmlElement, Url};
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
            if name == "drop" {
                open(data.files(), closest(event, ".pane.other").is_some(), on_command.clone());
            }
        })
    })
}

/// They come as one command, once all have been read.
pub fn open(list: Option<FileList>, is_other: bool, on_command: Callback<Command>) {
    let Some(list) = list else { return };
    let waiting = (0..list.length()).rev().filter_map(|index| list.get(index)).collect();
    read(waiting, Vec::new(), is_other, on_command);
}

fn read(
    mut waiting: Vec<File>,
    mut done: Vec<Given>,
    is_other: bool,
    on_command: Callback<Command>,
) {
    while let Some(file) = waiting.pop() {
        let is_small = file.size() <= limits::DOCUMENT_BYTES as f64;
        let Some(reader) =
            FileReader::new().ok().filter(|_| is_small && done.len() < limits::FILES)
        else {
            done.push((file.name(), None));
            continue;
        };
        let (name, result) = (file.name(), reader.clone());
        let on_end = move || {
            done.push((name, result.result().ok().and_then(|text| text.as_string())));
            read(waiting, done, is_other, on_command);
        };
        reader.set_onloadend(Some(Closure::once_into_js(on_end).unchecked_ref()));
        reader.read_as_text(&file).ok();
        return;
    }
    on_command.emit(Command::OpenFiles(done, is_other));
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
