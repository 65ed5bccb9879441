// Every view at the size of homework, and at 10 and 100 times that.

import { deflateSync } from "node:zlib";
import { expect, type Playground, program, test } from "../support/playground";
import { report } from "./report";
import { percentile, time } from "./stopwatch";

const SCALES = [1, 10, 100];

const times = (count: number, make: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => make(index));

/** Eight rules and ten tokens for each unit of scale. */
function textbook(scale: number): Record<string, string> {
  const statement = (n: number) => `S → do${n} A${n} ; | if${n} ( E ) S
A${n} → id = E B${n} | [ A${n} ]
B${n} → , A${n} | else${n} E | to${n} E | ε`;
  const rules = ["P → S P | ε", ...times(scale, statement), "E → E + T | T\nT → id | num | ( E )"];
  const source = times(scale, (n) => `if${n} (a) do${n} b = c + ${n};`).join("\n");
  return { grammar: rules.join("\n"), source };
}

/** Three words, and a string of eight letters, for each unit of scale. */
function regular(scale: number): Record<string, string> {
  const word = (n: number) => (n * 37 + 5).toString(4).replace(/\d/g, (it) => "abcd".charAt(+it));
  const words = times(3 * scale, word);
  return { regex: `(${words.join("|")})e*f`, source: `${words[0]}${"e".repeat(5 * scale)}f` };
}

const simplec = (scale: number) => ({ language: "simplec", source: program(scale) });

const families = [
  { name: "SimpleC", make: simplec, views: "steps code styles classes abstraction" },
  {
    name: "A textbook grammar",
    make: textbook,
    views: `derivation ambiguity sentences classes analysis analysis:sets analysis:items
      analysis:table analysis:conflicts analysis:parser analysis:transform analysis:python`,
  },
  { name: "An expression", make: regular, views: "tree nfa dfa minimal pairs expression code" },
];

function link(document: Record<string, string>, view: string): string {
  const [stage, part = ""] = view.split(":");
  const fields = Object.entries(document).map(([key, text]) => `${key} = ${JSON.stringify(text)}`);
  const file = [...fields, `settings.part = "${part}"`, `view.stages = ["${stage}"]`].join("\n");
  return `doc=1.${deflateSync(file).toString("base64url")}z`;
}

/** The slowest of: an edit of the definition, a mistake in the source, and a step. */
async function slowest(playground: Playground, document: Record<string, string>): Promise<number> {
  const { page } = playground;
  const median = async (keys: string[]) => {
    const laps: number[] = [];
    for (const key of keys) {
      laps.push((await time(page, "keydown", () => page.keyboard.press(key))).views);
    }
    return percentile(laps, 0.5);
  };
  const typed = async (editor: Parameters<Playground["editor"]>[0], key: string) => {
    await playground.editor(editor).press("ControlOrMeta+End");
    return median([key, key, key, "Backspace", "Backspace", "Backspace"]);
  };
  const laps = [await typed(document.regex ? "Test string" : "Source", ")")];
  if (!document.language) laps.push(await typed(document.regex ? "Definition" : "Grammar", " "));
  const back = page.getByRole("button", { name: "Step back", disabled: false }).last();
  if (await back.isVisible()) {
    await back.focus();
    laps.push(await median(["ArrowLeft", "ArrowRight", "ArrowLeft"]));
  }
  await expect(playground.notice).toHaveCount(0);
  return Math.max(...laps);
}

for (const { name, make, views } of families) {
  for (const view of views.split(/\s+/)) {
    test(`${name}, ${view}`, async ({ playground }) => {
      const laps: number[] = [];
      for (const document of SCALES.map(make)) {
        laps.push(await slowest(await playground.open(link(document, view)), document));
      }
      const more = `1×: ${laps[0]?.toFixed()} ms; 10×: ${laps[1]?.toFixed()} ms`;
      report(`${name} at 100×, \`${view}\``, laps[2] ?? Number.NaN, "ms", undefined, more);
    });
  }
}
