mod limits;
mod properties;
mod support;
mod textbook;
