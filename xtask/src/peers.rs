//! Times the wasm build beside other libraries, in Node.

use crate::bench::{processor, write_figures};
use crate::shell::{Run, command, root};
use crate::tools::{WASM, WasmTools};
use anyhow::{Context, Result, ensure};
use std::fs;
use std::process::Stdio;

const BEGIN: &str = "<!-- cargo xtask bench peers writes from here -->\n";

/// As for the worker in `index.html`.
const WASM_OPT: &str = "wasm-opt -Os --enable-bulk-memory --enable-nontrapping-float-to-int";

pub fn run(wasm: &WasmTools) -> Result<()> {
    command("npm install --no-package-lock --no-audit --no-fund")
        .current_dir(root().join("tests/peers"))
        .run()?;
    wasm.command("cargo build --package parsescope-bench --profile web-fast --target")
        .arg(WASM)
        .run()?;
    let built = WasmTools::target_folder().join(WASM).join("web-fast/bench.wasm");
    let folder = WasmTools::target_folder().join("peers");
    wasm.command("wasm-bindgen --target web --no-typescript --out-dir")
        .args([&folder, &built])
        .run()?;
    // Node takes a file for a module by its extension.
    fs::rename(folder.join("bench.js"), folder.join("bench.mjs"))?;
    if wasm.has("wasm-opt") {
        let module = folder.join("bench_bg.wasm");
        wasm.command(WASM_OPT).arg(&module).arg("-o").arg(&module).run()?;
    }

    eprintln!("Timing each library; this takes about a minute.");
    let output = command("node tests/peers/run.mjs").arg(&folder).stderr(Stdio::inherit()).output();
    let output = output.context("could not start Node")?;
    ensure!(output.status.success(), "the side-by-side run failed");
    let node = command("node --version").answer().unwrap_or_default();
    let table = format!(
        "\nMeasured on {}, in Node {node}.\n\n{}\n",
        processor(),
        String::from_utf8(output.stdout)?
    );
    print!("{table}");
    write_figures(BEGIN, &table)
}
