import { appendFileSync } from "node:fs";
import { type Lap, percentile } from "./stopwatch";

const KEYSTROKES = 120;

export function report(what: string, figure: number, unit: string, goal?: number, more = ""): void {
  const shown = (value: number) =>
    `${value.toLocaleString("en", { maximumFractionDigits: value < 100 ? 1 : 0 })} ${unit}`;
  const verdict = goal === undefined ? "" : `${shown(goal)}: ${figure <= goal ? "met" : "missed"}`;
  const row = `| ${what} | ${shown(figure)} | ${verdict} | ${more} |\n`;
  if (process.env.BENCH_ROWS) appendFileSync(process.env.BENCH_ROWS, row);
  else process.stdout.write(row);
}

/** Types `text` and deletes it again, until there are enough keys. */
export function keys(text: string): string[] {
  const round = [...text, ...Array.from(text, () => "Backspace")];
  return Array.from({ length: Math.ceil(KEYSTROKES / round.length) }, () => round).flat();
}

export function reportKeystrokes(name: string, laps: Lap[], goal?: number): void {
  const at = (part: keyof Lap, share: number) =>
    percentile(
      laps.map((lap) => lap[part]),
      share,
    );
  const [median, frame] = [at("views", 0.5), at("frame", 0.95)].map((ms) => ms.toFixed(1));
  const more = `median ${median} ms; next frame ${frame} ms`;
  report(`Keystroke, ${name}`, at("views", 0.95), "ms", goal, more);
}
