mod oracle;
mod parses;
mod support;
