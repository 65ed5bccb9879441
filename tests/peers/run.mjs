// Prints a Markdown table of Parsescope's wasm beside its peers: `node run.mjs WASM_FOLDER [FILTER]`.
// Each measurement has its own process, which is this file again with a race and a contender.
//
// A race has a `title`, a `goal` (how many times faster than the fastest peer), the `expected`
// answer, a `workload` and `contenders`. Each of those is given the workload and the folder, and
// returns `run`, which is timed, and `answer`, which reads its result.

import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import earley from "./earley.mjs";
import json from "./json.mjs";
import layout from "./layout.mjs";
import pest from "./pest.mjs";
import regex from "./regex.mjs";
import scan from "./scan.mjs";
import tables from "./tables.mjs";
import { GIVE_UP_MS, row } from "./verdict.mjs";

const WARM_MS = 600;
const FEWEST_CALLS = 3;
/** A first call that takes longer has warmed up by itself, and is not repeated. */
const ONE_CALL_MS = 3000;

const races = [...regex, ...tables, ...json, ...pest, ...earley, ...scan, ...layout];

const options = { race: { type: "string" }, contender: { type: "string" } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const [folder, filter = ""] = positionals;

async function measure({ workload, contenders }, name) {
  const { run, answer, expected } = await contenders[name](workload, folder);
  let result;
  const time = () => {
    result = undefined;
    const start = performance.now();
    result = run();
    return performance.now() - start;
  };
  const first = time();
  const times = [];
  const until = performance.now() + WARM_MS;
  while (first < ONE_CALL_MS && (times.length < FEWEST_CALLS || performance.now() < until)) {
    times.push(time());
  }
  const warm = times.sort((a, b) => a - b)[times.length >> 1] ?? first;
  return { first, warm, answer: answer(result), expected };
}

function measureApart(race, name) {
  const which = [`--race=${races.indexOf(race)}`, `--contender=${name}`];
  const args = [fileURLToPath(import.meta.url), folder, ...which];
  const child = spawnSync(process.execPath, args, { encoding: "utf8", timeout: GIVE_UP_MS });
  if (child.error?.code === "ETIMEDOUT") return { name, warm: Infinity };
  if (child.status !== 0) throw new Error(`${race.title}: ${name} failed: ${child.stderr}`);
  return { name, ...JSON.parse(child.stdout) };
}

if (values.race) {
  console.log(JSON.stringify(await measure(races[values.race], values.contender)));
} else {
  const chosen = races.filter(({ title }) => title.toLowerCase().includes(filter.toLowerCase()));
  if (chosen.length === 0) {
    const titles = races.map(({ title }) => `  ${title}`).join("\n");
    console.error(`No race has \`${filter}\` in its title. They are:\n${titles}`);
    process.exit(1);
  }
  console.log("| Job | Parsescope, ms | Peers, ms | Faster by | Goal |");
  console.log("| --- | ---: | --- | ---: | --- |");
  for (const race of chosen) {
    console.error(race.title);
    const laps = Object.keys(race.contenders).map((name) => measureApart(race, name));
    console.log(row(race, await race.expected(folder), laps));
  }
}
