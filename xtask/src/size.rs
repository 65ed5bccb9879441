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

/// Counts, at brotli's best quality, the page, the files that it names and the core worker.
/// A browser test holds that the first screen asks for just those before it is live.
pub fn first_screen_bytes() -> Result<usize> {
    let site = root().join("dist");
    let page = fs::read_to_string(site.join("index.html"))?;
    let mut total = 0;
    for entry in fs::read_dir(&site)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if name == "index.html" || name.contains(".core_") || page.contains(&format!("./{name}")) {
            let mut packed = Vec::new();
            brotli::CompressorReader::new(fs::File::open(site.join(&name))?, 4096, 11, 22)
                .read_to_end(&mut packed)?;
            eprintln!("{:>8}  {name}", packed.len());
            total += packed.len();
        }
    }
    eprintln!("{total:>8}  bytes in all, with brotli");
    Ok(total)
}
