// From a race's measurements to its row of the table.

export const GIVE_UP_MS = 20_000;
/** Where a peer is quicker than this, nobody could feel a ratio, and the goal is a time. */
const NOTICEABLE_MS = 1;
const SMALL_JOB_GOAL_MS = 2;

const rounded = (value) => value.toLocaleString("en", { maximumSignificantDigits: 3 });

const times = ({ first, warm }) =>
  warm < Infinity ? `${rounded(warm)} (${rounded(first)})` : "timed out";

/** Parsescope's measurement comes first. A wrong answer from anyone is an error. */
export function row({ title, goal }, expected, [own, ...others]) {
  const peers = others.toSorted((a, b) => a.warm - b.warm);
  for (const { name, warm, answer, expected: right = expected } of [own, ...peers]) {
    if (warm < Infinity && (answer === undefined || answer !== right)) {
      throw new Error(`${title}: ${name} answers ${answer}, and not ${right}`);
    }
  }
  const ratio = Math.min(peers[0].warm, GIVE_UP_MS) / own.warm;
  const [wanted, isMet] =
    peers[0].warm < NOTICEABLE_MS
      ? [`${SMALL_JOB_GOAL_MS} ms`, own.warm < SMALL_JOB_GOAL_MS]
      : [`${goal}×`, ratio >= goal];
  const cells = [
    title.replaceAll("|", "\\|"),
    times(own),
    peers.map((peer) => `${peer.name} ${times(peer)}`).join("; "),
    `${peers[0].warm < Infinity ? "" : "over "}${rounded(ratio)}×`,
    `${wanted}: ${isMet ? "met" : "missed"}`,
  ];
  return `| ${cells.join(" | ")} |`;
}
