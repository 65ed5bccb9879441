// Measures the release build. A figure that misses its goal is reported, and fails nothing.

import { expect, type Playground, program, test } from "../support/playground";
import { keys, report, reportKeystrokes } from "./report";
import { engineMemory, type Lap, time } from "./stopwatch";

const ANSWER_MS = 1_500;

/** Puts `text` in at the caret. */
function paste(playground: Playground, text: string): Promise<Lap> {
  const send = (element: Element, pasted: string) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", pasted);
    element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  };
  return time(playground.page, "paste", () => playground.editor().evaluate(send, text));
}

for (const [lines, goal] of [
  [200, 16],
  [10_000, 100],
] as const) {
  for (const isValid of [true, false]) {
    const name = `${lines.toLocaleString("en")} lines of SimpleC, ${isValid ? "valid" : "invalid"}`;
    test(name, async ({ playground, page }) => {
      // A valid program grows a number. An invalid one lacks a `;`, and a statement is typed into it.
      const source = isValid ? program(lines / 10) : program(lines / 10).replace("0;", "0");
      const place = isValid ? "n - 1" : "n - 1;";
      const caret = source.indexOf(place, source.length / 2) + place.length;
      await playground.open({ lang: "simplec", source: source.slice(-1) });
      await playground.paste(source.slice(caret));
      await page.keyboard.press("ControlOrMeta+Home");
      await paste(playground, source.slice(0, caret));

      const laps: Lap[] = [];
      for (const key of keys(isValid ? "2345" : " if (n > 2) total = step0(n);")) {
        laps.push(await time(page, "keydown", () => page.keyboard.press(key)));
        const status = await playground.status.textContent();
        expect(status?.includes("Accepted"), `after ${key}: ${status}`).toBe(isValid);
      }
      reportKeystrokes(name, laps, goal);
    });
  }
}

/** A SimpleC program of about so many megabytes. */
function megabytes(size: number): string {
  return program(Math.round((size * 2 ** 20) / (program(10_000).length / 10_000)));
}

const nested = (depth: number) => `${"(".repeat(depth)}1${")".repeat(depth)}`;
const backtracking = `input = { SOI ~ nest ~ EOI }
nest = { "(" ~ nest ~ ")" ~ "a" | "(" ~ nest ~ ")" ~ "b" | "(" ~ nest ~ ")" | "1" }`;

interface Job {
  link: Record<string, string>;
  source: () => string;
  /** Whether a refusal will not do. */
  needsTree: boolean;
  timeGoal?: number;
  memoryGoal?: number;
}

const simplec = { link: { lang: "simplec" }, needsTree: true };
const expr = { link: { lang: "expr" }, needsTree: true };
const mayRefuse = { needsTree: false, timeGoal: ANSWER_MS };
const jobs: Record<string, Job> = {
  "0.5 MB of SimpleC": { ...simplec, source: () => megabytes(0.5) },
  "1 MB of SimpleC": { ...simplec, source: () => megabytes(1) },
  "2 MB of SimpleC": { ...simplec, source: () => megabytes(2), memoryGoal: 256 },
  "2 MB of `1+1+…` in SimpleC": {
    ...simplec,
    source: () => `main{return ${"1+".repeat(2 ** 20)}1;}`,
    memoryGoal: 256,
  },
  "10,000 nested parentheses": { ...expr, source: () => nested(10_000) },
  "A sum of 100,000 terms": { ...expr, source: () => `1${" + 1".repeat(99_999)}` },
  "8 MB of SimpleC": { ...simplec, ...mayRefuse, source: () => megabytes(8) },
  "1,000,000 nested parentheses": { ...expr, ...mayRefuse, source: () => nested(1_000_000) },
  "A grammar that backtracks 3⁶⁰ times": {
    ...mayRefuse,
    link: { grammar: backtracking },
    source: () => nested(60),
  },
};

for (const [name, { link, source, needsTree, timeGoal, memoryGoal }] of Object.entries(jobs)) {
  test(name, async ({ playground, page }) => {
    await playground.open({ ...link, source: " " });
    await playground.editor().press("ControlOrMeta+a");
    const { views } = await paste(playground, source());
    // A notice would mean that the worker died and was replaced.
    await expect(playground.notice.filter({ hasText: /restarted|stopped/ })).toHaveCount(0);
    const hasTree = (await playground.nodes("Parse tree").count()) > 0;
    await expect(playground.status).toContainText(hasTree || needsTree ? "Accepted" : /limit/i);

    const memory = await engineMemory(page);
    report(
      name,
      views,
      "ms",
      timeGoal,
      `${hasTree ? "a tree" : "refused"}; ${memory.toFixed()} MB`,
    );
    if (memoryGoal) report(`${name}, the engine's memory`, memory, "MB", memoryGoal);
  });
}
