//! The page that a widget is in. Nobody else is listened to or told anything.

use super::Event;
use super::messages::{self, KEY, VERSION};
use crate::link;
use crate::model::Model;
use crate::ui::window;
use base::limits;
use gloo_events::EventListener;
use js_sys::{JSON, Reflect};
use serde_json::{Value, json};
use sharing::Snapshot;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{MessageEvent, Window};
use yew::Callback;

pub struct Host {
    /// What it was last told: the document's revision, the result with its revision, and the height.
    revision: Option<u32>,
    result: Option<(u32, Value)>,
    height: Option<u32>,
    _listeners: [EventListener; 2],
}

impl Host {
    pub fn new(on_event: &Callback<Event>) -> Host {
        let (on_message, on_resize) = (on_event.clone(), on_event.clone());
        let _listeners = [
            EventListener::new(&window(), "message", move |event| {
                hear(event.unchecked_ref()).into_iter().for_each(|it| on_message.emit(it))
            }),
            EventListener::new(&window(), "resize", move |_| on_resize.emit(Event::Resized)),
        ];
        Host { revision: None, result: None, height: None, _listeners }
    }

    /// Tells it whatever is new.
    pub fn report(&mut self, model: &Model, height: Option<u32>) {
        let known = self.revision.replace(model.revision);
        if known != self.revision {
            let document = messages::fields(&model.snapshot());
            post(if known.is_none() { "ready" } else { "change" }, json!({ "document": document }));
        }
        if std::mem::replace(&mut self.height, height) != height {
            post("height", json!({ "height": height }));
        }
        let result = model.is_answered().then(|| messages::result(model)).flatten();
        let result = result.map(|result| (model.revision, result));
        if let Some(new) = result.filter(|new| self.result.as_ref() != Some(new)) {
            post("result", new.1.clone());
            self.result = Some(new);
        }
    }

    pub fn answer(id: Value, outcome: Result<Snapshot, String>) {
        let (kind, mut message) = match outcome {
            Ok(snapshot) => {
                let link = sharing::link::write(&snapshot).map(link::address);
                ("document", json!({ "document": messages::fields(&snapshot), "link": link }))
            }
            Err(fault) => ("error", json!({ "message": fault })),
        };
        if !id.is_null() {
            message["id"] = id;
        }
        post(kind, message);
    }
}

fn parent() -> Option<Window> {
    window().parent().ok()?.filter(|parent| *parent != window())
}

/// A sandboxed page has no origin to name, and a frame's parent never changes.
fn post(kind: &str, mut message: Value) {
    (message[KEY], message["type"]) = (VERSION.into(), kind.into());
    if let (Some(parent), Ok(message)) = (parent(), JSON::parse(&message.to_string())) {
        parent.post_message(&message, "*").ok();
    }
}

fn field(message: &JsValue, key: &str) -> JsValue {
    Reflect::get(message, &key.into()).unwrap_or(JsValue::UNDEFINED)
}

/// Slides and course systems send their frames messages of their own, which get no answer.
fn hear(event: &MessageEvent) -> Option<Event> {
    let data = event.data();
    if JsValue::from(event.source()?) != JsValue::from(parent()?)
        || field(&data, KEY).is_undefined()
    {
        return None;
    }
    let fault = match JSON::stringify(&data) {
        Ok(json) if json.length() as usize <= limits::DOCUMENT_BYTES => {
            return Some(Event::Heard(json.into()));
        }
        Ok(_) => format!("A message has at most {} MB.", limits::DOCUMENT_BYTES >> 20),
        Err(_) => "A message holds only what JSON can.".to_owned(),
    };
    let id = field(&data, "id");
    let id = id.as_f64().map(Value::from).or(id.as_string().map(Value::from));
    Host::answer(id.unwrap_or_default(), Err(fault));
    None
}

/// The height that the widget in `frame` asks for, if that is what this message is.
pub fn height_in(event: &MessageEvent, frame: &JsValue) -> Option<u32> {
    let is_its = JsValue::from(event.source()?) == field(frame, "contentWindow");
    field(&event.data(), "height").as_f64().filter(|_| is_its).map(|height| height as u32)
}
