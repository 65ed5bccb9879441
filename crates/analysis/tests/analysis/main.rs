mod against_bison;
mod conflicts;
mod limits;
mod parsers;
mod sets;
mod support;
mod textbook;
mod transformations;
