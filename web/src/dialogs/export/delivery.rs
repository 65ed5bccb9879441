//! An export on its way to the clipboard or to a file.

use crate::app::Command;
use crate::files;
use crate::ui::{document, window};
use js_sys::{Array, Function, Object, Promise, Reflect};
use protocol::{ExportedFile, Format};
use wasm_bindgen::prelude::*;
use web_sys::{
    Blob, BlobPropertyBag, CanvasRenderingContext2d, ClipboardItem, HtmlCanvasElement,
    HtmlImageElement,
};
use yew::Callback;
use yew::platform::spawn_local;

const NOT_COPIED: &str = "The browser does not let this page copy that. Save it instead.";
const NOT_DRAWN: &str = "This browser cannot draw so large a picture. Save it as SVG instead.";

pub fn copy(format: Format, file: &ExportedFile, command: Callback<Command>) {
    let flavours = match format {
        Format::Png => vec![("image/png", bitmap(&file.text))],
        Format::Html => [("text/html", &file.text), ("text/plain", &file.plain)]
            .map(|(kind, text)| {
                (kind, Promise::resolve(&blob(kind, text).map_or_else(|it| it, JsValue::from)))
            })
            .into(),
        _ => return files::copy(file.text.trim_start_matches('\u{FEFF}'), command),
    };
    // Safari lets a page write only during the click, so the item is given promises.
    let write = || {
        let (record, clipboard) = (Object::new(), window().navigator().clipboard());
        for (kind, data) in &flavours {
            Reflect::set(&record, &JsValue::from(*kind), data).ok()?;
        }
        let item =
            ClipboardItem::new_with_record_from_str_to_blob_promise(record.unchecked_ref()).ok()?;
        (!clipboard.is_undefined()).then(|| clipboard.write(&Array::of1(&item)))
    };
    let written = write();
    spawn_local(async move {
        let is_copied = match written {
            Some(written) => written.await.is_ok(),
            None => false,
        };
        command.emit(if is_copied {
            Command::Copied
        } else {
            Command::Tell(NOT_COPIED.to_owned())
        });
    });
}

pub fn save(format: Format, file: &ExportedFile, command: Callback<Command>) {
    if format != Format::Png {
        return files::download(&file.name, &file.text);
    }
    let (name, drawn) = (file.name.clone(), bitmap(&file.text));
    spawn_local(async move {
        match drawn.await.ok().and_then(|blob| blob.dyn_into::<Blob>().ok()) {
            Some(blob) => files::download_blob(&name, &blob),
            None => command.emit(Command::Tell(NOT_DRAWN.to_owned())),
        }
    });
}

pub fn address_of_svg(svg: &str) -> String {
    format!("data:image/svg+xml,{}", js_sys::encode_uri_component(svg))
}

fn blob(kind: &str, text: &str) -> Result<Blob, JsValue> {
    let options = BlobPropertyBag::new();
    options.set_type(kind);
    Blob::new_with_str_sequence_and_options(&Array::of1(&text.into()), &options)
}

/// It comes to a PNG, or to something else if the browser cannot make one.
fn bitmap(svg: &str) -> Promise {
    Promise::new(&mut |resolve: Function, _| {
        let address = address_of_svg(svg);
        spawn_local(async move {
            if let Err(error) = draw(&address, &resolve).await {
                resolve.call1(&JsValue::NULL, &error).ok();
            }
        });
    })
}

async fn draw(address: &str, on_blob: &Function) -> Result<(), JsValue> {
    let image = HtmlImageElement::new()?;
    image.set_src(address);
    image.decode().await?;
    let canvas: HtmlCanvasElement = document().create_element("canvas")?.unchecked_into();
    canvas.set_width(image.natural_width());
    canvas.set_height(image.natural_height());
    let context: CanvasRenderingContext2d =
        canvas.get_context("2d")?.ok_or(JsValue::NULL)?.unchecked_into();
    context.draw_image_with_html_image_element(&image, 0.0, 0.0)?;
    canvas.to_blob(on_blob)
}
