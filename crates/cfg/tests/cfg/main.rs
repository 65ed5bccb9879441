mod derivations;
mod limits;
mod oracle;
mod parses;
mod precedence;
mod searches;
mod support;
mod textbook;
