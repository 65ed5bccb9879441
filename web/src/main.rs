//! The playground's page. It keeps the document, asks the worker for the visible part of each view,
//! and draws it. It knows no algorithm.

mod app;
mod editor;
mod engine;
mod header;
mod help;
mod layout;
mod library;
mod link;
mod model;
mod notice;
mod offsets;
mod panes;
mod stepper;
mod theme;
mod ui;
mod workspace;

fn main() {
    let root = ui::document().get_element_by_id("app").expect("index.html has #app");
    yew::Renderer::<app::App>::with_root(root).render();
}
