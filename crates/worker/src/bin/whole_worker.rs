//! The engine for every document, loaded on first need.

fn main() {
    worker::serve(engine::Engine::default());
}
