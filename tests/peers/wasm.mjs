import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

/** The exports of a module that `cargo xtask bench peers` has built into `folder`. */
export async function load(folder, name = "bench") {
  const exports = await import(pathToFileURL(join(folder, `${name}.mjs`)));
  exports.initSync({ module: readFileSync(join(folder, `${name}_bg.wasm`)) });
  return exports;
}

/** A grammar as `crates/bench` takes it: a line for each rule, with its left side first. */
export const ruleLines = ({ rules }) =>
  rules.map(({ lhs, rhs }) => [lhs, ...rhs].join(" ")).join("\n");
