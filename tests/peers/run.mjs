// Prints a Markdown table of Parsescope's wasm beside its peers: `node run.mjs WASM_FOLDER`.
// Each measurement has its own process, which is this file again with a race and a contender.

import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { races } from "./contenders.mjs";

const GIVE_UP_MS = 20_000;
const WARM_MS = 1000;
const FEWEST_CALLS = 3;
/** Where a peer is quicker than this, nobody could feel a ratio, and the goal is a time. */
const NOTICEABLE_MS = 1;
const SMALL_JOB_GOAL_MS = 2;

const [folder, raceNumber, contender] = process.argv.slice(2);

async function measure({ workload, contenders }) {
  const call = await contenders[contender](workload, folder);
  const timed = () => {
    const start = performance.now();
    const answer = call();
    return { answer, time: performance.now() - start };
  };
  const { answer, time: first } = timed();
  const times = [];
  const until = performance.now() + WARM_MS;
  while (times.length < FEWEST_CALLS || performance.now() < until) times.push(timed().time);
  return { answer, first, warm: times.sort((a, b) => a - b)[times.length >> 1] };
}

function measureApart(number, name) {
  const args = [fileURLToPath(import.meta.url), folder, number, name];
  const child = spawnSync(process.execPath, args, { encoding: "utf8", timeout: GIVE_UP_MS });
  if (child.error?.code === "ETIMEDOUT") return { name, warm: Infinity };
  if (child.status !== 0) throw new Error(`${name} failed: ${child.stderr}`);
  return { name, ...JSON.parse(child.stdout) };
}

const rounded = (value) => value.toLocaleString("en", { maximumSignificantDigits: 3 });

function row({ title, workload, contenders, agrees = Object.is }, number) {
  const [own, ...peers] = Object.keys(contenders).map((name) => measureApart(number, name));
  const finished = peers.filter((peer) => peer.warm < Infinity);
  if (finished.length === 0 || finished.some((peer) => !agrees(own.answer, peer.answer))) {
    throw new Error(`${title}: the answers do not agree: ${JSON.stringify([own, ...peers])}`);
  }
  const best = Math.min(...peers.map((peer) => peer.warm));
  const ratio = best / own.warm;
  const [goal, isMet] =
    best < NOTICEABLE_MS
      ? [`${SMALL_JOB_GOAL_MS} ms`, own.warm < SMALL_JOB_GOAL_MS]
      : [`${workload.goal}×`, ratio >= workload.goal];
  const times = ({ first, warm }) =>
    warm < Infinity ? `${rounded(warm)} (${rounded(first)})` : "timed out";
  const cells = [
    title.replaceAll("|", "\\|"),
    times(own),
    peers.map((peer) => `${peer.name} ${times(peer)}`).join("; "),
    `${rounded(ratio)}×`,
    `${goal}: ${isMet ? "met" : "missed"}`,
  ];
  return `| ${cells.join(" | ")} |`;
}

if (contender) {
  console.log(JSON.stringify(await measure(races[raceNumber])));
} else {
  console.log("| Job | Parsescope, ms | Peers, ms | Faster by | Goal |");
  console.log("| --- | ---: | --- | ---: | --- |");
  for (const [number, race] of races.entries()) console.log(row(race, number));
}
