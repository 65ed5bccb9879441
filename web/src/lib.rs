//! The playground's page. It keeps the document, asks the worker for the visible part of each view,
//! and draws it. It knows no algorithm.

mod app;
mod boards;
mod dialogs;
mod editor;
mod engine;
mod examples;
mod files;
mod header;
mod help;
mod layout;
mod lecture;
mod library;
mod link;
mod model;
mod notice;
mod offsets;
mod panes;
mod stepper;
mod theme;
mod ui;
mod widget;
mod workspace;

pub use app::{start, take_over};

/// The page is built twice. Whatever stands behind this is left out of the one for the first screen.
const IS_WHOLE: bool = cfg!(any(feature = "whole", test));
