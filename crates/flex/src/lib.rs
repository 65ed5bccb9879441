//! Reads a Flex file and runs its scanner.

pub mod c;
