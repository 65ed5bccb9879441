//! Runs libFuzzer as `cargo fuzz` would, but on stable Rust: code with no `unsafe` needs no sanitizer.

use crate::shell::{Run, command, root};
use anyhow::Result;

const COVERAGE: &str = "-Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=3 \
    -Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table";

/// Naming the target keeps [`COVERAGE`] out of build scripts.
const FUZZER: &str = "cargo run --package parsescope-fuzz --features libfuzzer --target host-tuple \
    --profile fuzz -- -max_len=4096 -max_total_time=600 -timeout=20";

/// What it has learnt stays in `target/fuzzing/READER/corpus`, and a finding is put beside that.
pub fn run(reader: &str, args: &[&str]) -> Result<()> {
    let folder = format!("target/fuzzing/{reader}");
    let corpus = format!("{folder}/corpus");
    std::fs::create_dir_all(root().join(&corpus))?;
    std::fs::write(root().join(&folder).join("dictionary"), dictionary())?;
    command(FUZZER)
        .envs([("RUSTFLAGS", COVERAGE), ("READER", reader), ("CORPUS", &corpus)])
        .args([format!("-artifact_prefix={folder}/"), format!("-dict={folder}/dictionary")])
        .args(args)
        .arg(corpus)
        .run()
}

/// Words of the notations, which the fuzzer would be slow to find by chance.
fn dictionary() -> String {
    let unseen = ["\u{FEFF}", "\u{A0}", "\u{200B}", "\r\n", "\x1E"];
    let words = include_str!("../../fuzz/words.txt").split_whitespace().chain(unseen);
    words
        .map(|word| {
            format!("\"{}\"\n", String::from_iter(word.bytes().map(|it| format!("\\x{it:02X}"))))
        })
        .collect()
}
