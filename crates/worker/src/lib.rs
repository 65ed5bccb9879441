//! The engine as a web worker. Any failure here is thrown, and the page then replaces the worker.

use engine::Engine;
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

pub fn serve(mut engine: Engine) {
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
    let page = scope.clone();
    let answer = move |event: MessageEvent| {
        let request = protocol::decode(&event.data().unchecked_into::<Uint8Array>().to_vec());
        let reply = engine.answer(request.ok_or("the request is not of this build")?);
        page.post_message(&Uint8Array::from(&protocol::encode(&reply)[..]))
    };
    let answer = Closure::<dyn FnMut(MessageEvent) -> Result<(), JsValue>>::new(answer);
    scope.set_onmessage(Some(answer.into_js_value().unchecked_ref()));
    scope.post_message(&protocol::BUILD_ID.into()).unwrap_throw();
}
