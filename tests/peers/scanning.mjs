// From a text to its tokens, with a scanner that is built beforehand. The answer is the number of
// tokens and the sum of their offsets.

import { readFileSync } from "node:fs";

const example = (name) => readFileSync(new URL(`../../examples/${name}`, import.meta.url), "utf8");

const BYTES = 1_000_000;
const program = example("sorting.simplec");
const text = program.repeat(Math.ceil(BYTES / program.length));

async function moo() {
  const { compile, keywords } = (await import("moo")).default;
  const keyword = "int char pointer array function if else while return main".split(" ");
  const lexer = compile({
    skipped: { match: /[ \t\v\f\r\n]+|\/\*[\s\S]*?\*\//, lineBreaks: true },
    name: { match: /[A-Za-z_]\w*/, type: keywords({ keyword }) },
    number: /0[xX][0-9A-Fa-f]|[0-9]+/,
    quoted: { match: /'[^']'|"(?:[^"\\]|\\.)*"/, lineBreaks: true },
    operator: ["->", "<=", ">=", "==", "!=", "&&", "||", ..."-+*/%&!<>=,:;(){}[]"],
  });
  return () => {
    const tokens = [];
    lexer.reset(text);
    for (let token = lexer.next(); token; token = lexer.next()) {
      if (token.type !== "skipped") tokens.push(token);
    }
    return [tokens.length, tokens.reduce((sum, token) => sum + token.offset, 0)];
  };
}

/** `load` gives the exports of Parsescope's wasm. */
export function scanRaces(load) {
  async function Parsescope(_, folder) {
    const scanner = (await load(folder)).FlexScanner.prepare(example("bison/simplec.l"));
    return () => [...scanner.scan(text)];
  }
  return [
    {
      title: "Flex scanner: 1 MB of SimpleC",
      workload: { goal: 4 },
      contenders: { Parsescope, moo },
      agrees: (own, other) => own.join() === other.join(),
    },
  ];
}
