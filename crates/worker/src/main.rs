//! The engine as a web worker. Any failure here is thrown, and the page then replaces the worker.

use engine::Engine;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

fn main() {
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
    let page = scope.clone();
    let mut engine = Engine::default();
    let answer = move |event: MessageEvent| {
        let reply = engine.answer(serde_wasm_bindgen::from_value(event.data())?);
        page.post_message(&serde_wasm_bindgen::to_value(&reply)?)
    };
    let answer = Closure::<dyn FnMut(MessageEvent) -> Result<(), JsValue>>::new(answer);
    scope.set_onmessage(Some(answer.into_js_value().unchecked_ref()));
    scope.post_message(&protocol::BUILD_ID.into()).unwrap_throw();
}
