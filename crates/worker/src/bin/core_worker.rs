//! What the first screen loads: the engine for `expr` alone.

use protocol::{decode, encode};

fn main() {
    let mut engine = engine::Engine::core();
    worker::serve(move |request| Some(encode(&engine.answer(decode(request)?))));
}
