//! The engine as a web worker. Any failure here is thrown, and the page then replaces the worker.

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

/// `answer` gives the reply to a request, or `None` if it cannot read it.
pub fn serve(mut answer: impl FnMut(&[u8]) -> Option<Vec<u8>> + 'static) {
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
    let page = scope.clone();
    let answer = move |event: MessageEvent| {
        let reply = answer(&event.data().unchecked_into::<Uint8Array>().to_vec());
        page.post_message(&Uint8Array::from(&reply.ok_or("the request is not of this build")?[..]))
    };
    let answer = Closure::<dyn FnMut(MessageEvent) -> Result<(), JsValue>>::new(answer);
    scope.set_onmessage(Some(answer.into_js_value().unchecked_ref()));
    scope.post_message(&protocol::BUILD_ID.into()).unwrap_throw();
}
