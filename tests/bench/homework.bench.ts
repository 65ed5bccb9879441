// Keystrokes in documents of the size of homework, and in the largest that must stay live.

import { expect, test } from "../support/playground";
import { largePair } from "./bison";
import { keys, reportKeystrokes } from "./report";
import { type Lap, time } from "./stopwatch";

interface Job {
  link: Record<string, string>;
  editor: "Source" | "Grammar" | "Lexer" | "Definition" | "Test string";
  /** Typed at the end of the source or of a definition's first line, and deleted again. */
  typed: string;
  goal: number;
}

const FRAME_MS = 16;
const EXPRESSIONS = "E → E + T | T\nT → T * F | F\nF → ( E ) | id";
const AMBIGUOUS = "E → E + E | a";

const jobs: Record<string, Job> = {
  "an expression, with its NFA and DFA": {
    link: { regex: "(0|1)*0(01|10)", input: "0110" },
    editor: "Definition",
    typed: "1*0|11",
    goal: FRAME_MS,
  },
  "a typed automaton": {
    link: { regex: "q2 -a-> q0\nq0 -a,b-> q0\nq0 -b-> q1\nq1 -a-> q2\nq2 -b-> q3\nfinal: q3" },
    editor: "Definition",
    typed: ", q1, q3",
    goal: FRAME_MS,
  },
  "a scanner's test string": {
    link: { example: "scanner" },
    editor: "Test string",
    typed: " if x1 < 2.5",
    goal: FRAME_MS,
  },
  "a textbook grammar's source": {
    link: { grammar: EXPRESSIONS, source: "a + b * (c + d)" },
    editor: "Source",
    typed: " * (e + f)",
    goal: FRAME_MS,
  },
  "a textbook grammar, with Analysis open": {
    link: { grammar: EXPRESSIONS, source: "a + b", stage: "analysis" },
    editor: "Grammar",
    typed: " | E - T",
    goal: FRAME_MS,
  },
  "100 operands of `E → E + E \\| a`": {
    link: { grammar: AMBIGUOUS, source: `a${"+a".repeat(99)}` },
    editor: "Source",
    typed: "+a",
    goal: 100,
  },
  "a Bison grammar of 250 rules": {
    link: largePair(),
    editor: "Grammar",
    typed: " EXTRA",
    goal: 100,
  },
  "its Flex lexer": { link: largePair(), editor: "Lexer", typed: "      ", goal: 100 },
};

const SLOWED = { rate: 4, goal: 50 };

for (const [name, { link, editor, typed, goal }] of Object.entries(jobs)) {
  test(name, async ({ playground, page, context }) => {
    await playground.open(link);
    await playground.editor(editor).press("ControlOrMeta+Home");
    await page.keyboard.press(editor === "Source" ? "ControlOrMeta+End" : "End");
    const typeAll = async () => {
      const laps: Lap[] = [];
      for (const key of keys(typed))
        laps.push(await time(page, "keydown", () => page.keyboard.press(key)));
      await expect(playground.notice).toHaveCount(0);
      return laps;
    };
    reportKeystrokes(name, await typeAll(), goal);
    if (goal > FRAME_MS) return;
    const tools = await context.newCDPSession(page);
    await tools.send("Emulation.setCPUThrottlingRate", { rate: SLOWED.rate });
    reportKeystrokes(`the same, slowed ${SLOWED.rate} times`, await typeAll(), SLOWED.goal);
  });
}
