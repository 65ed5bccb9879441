//! What the first screen loads.

fn main() {
    web::start();
}
