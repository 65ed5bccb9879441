mod renaming;
mod support;
mod writing;
