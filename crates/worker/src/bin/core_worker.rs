//! What the first screen loads: the engine for `expr` alone.

fn main() {
    worker::serve(engine::Engine::core());
}
