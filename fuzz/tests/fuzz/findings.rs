//! What the fuzzer starts from, and what it has found.

use fuzz::READERS;

#[test]
fn each_reader_takes_its_seeds() {
    for reader in READERS {
        let seeds = (reader.seeds)();
        assert!(!seeds.is_empty(), "{}", reader.name);
        seeds.iter().for_each(|seed| (reader.visit)(seed));
    }
}
