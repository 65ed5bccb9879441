//! Fuzzes the reader that `READER` names, after it has put that reader's seeds in the folder `CORPUS`.
#![no_main]

use fuzz::Reader;
use std::path::Path;
use std::sync::LazyLock;
use std::{env, fs};

static READER: LazyLock<&Reader> =
    LazyLock::new(|| Reader::named(&env::var("READER").expect("READER names a reader")));

fn sow() {
    let Some(corpus) = env::var_os("CORPUS") else { return };
    for (number, seed) in (READER.seeds)().iter().enumerate() {
        fs::write(Path::new(&corpus).join(format!("seed-{number}")), seed).unwrap();
    }
}

/// So that reading and using get about the same time.
fn is_visited(bytes: &[u8]) -> bool {
    const ONE_IN: usize = 8;
    bytes.iter().map(|&byte| usize::from(byte)).sum::<usize>() % ONE_IN == 0
}

libfuzzer_sys::fuzz_target!(init: sow(), |bytes: &[u8]| {
    if is_visited(bytes) { (READER.visit)(bytes) } else { (READER.read)(bytes) }
});
