//! How much the first screen downloads.

use crate::shell::root;
use anyhow::{Result, ensure};
use std::fs;
use std::io::Read;

pub const FIRST_SCREEN_BYTES: usize = 400_000;

pub fn check_first_screen() -> Result<()> {
    let total = first_screen_bytes()?;
    ensure!(
        total <= FIRST_SCREEN_BYTES,
        "the first screen is {total} bytes with brotli, and the goal is {FIRST_SCREEN_BYTES}"
    );
    Ok(())
}

/// Counts every file of the site at brotli's best quality, but for the page and the worker that are
/// loaded later. A browser test holds that the first screen does not ask for those.
pub fn first_screen_bytes() -> Result<usize> {
    let site = root().join("dist");
    let (mut pending, mut total) = (vec![site.clone()], 0);
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            for entry in fs::read_dir(&path)? {
                pending.push(entry?.path());
            }
            continue;
        }
        if path.strip_prefix(&site)?.to_string_lossy().starts_with("whole_") {
            continue;
        }
        let mut packed = Vec::new();
        brotli::CompressorReader::new(fs::File::open(&path)?, 4096, 11, 22)
            .read_to_end(&mut packed)?;
        eprintln!("{:>8}  {}", packed.len(), path.strip_prefix(&site)?.display());
        total += packed.len();
    }
    eprintln!("{total:>8}  bytes in all, with brotli");
    Ok(total)
}
