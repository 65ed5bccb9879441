//! The page for every document and view, which takes over from the first on first need.

fn main() {
    web::take_over();
}
