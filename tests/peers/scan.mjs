// From a text to its tokens, with a scanner that is built beforehand. The answer is the number of
// tokens, comments included.

import { load } from "./wasm.mjs";
import { cText, lexicon } from "./workloads.mjs";

const { keywords, operators, patterns } = lexicon;

function flexFile() {
  const literal = (text, number) => `"${text}" return LITERAL_${number};`;
  const rule = ([name, { source }]) => {
    // Flex takes a bare quote for an operator, and a plain group will do.
    const pattern = source.replaceAll("(?:", "(").replace(/^"|"$/g, '\\"');
    return `${pattern} ${name === "space" ? ";" : `return ${name.toUpperCase()};`}`;
  };
  const rules = [
    ...[...keywords, ...operators].map(literal),
    ...Object.entries(patterns).map(rule),
  ];
  return `%%\n${rules.join("\n")}\n`;
}

const contenders = {
  async Parsescope(bytes, folder) {
    const scanner = (await load(folder)).FlexScanner.prepare(flexFile());
    const { text } = cText(bytes);
    return { run: () => scanner.scan(text), answer: (tokens) => tokens };
  },

  async moo(bytes) {
    const moo = (await import("moo")).default;
    const lexer = moo.compile({
      ...patterns,
      space: { match: patterns.space, lineBreaks: true },
      name: { match: patterns.name, type: moo.keywords({ keyword: keywords }) },
      operator: operators,
    });
    const { text } = cText(bytes);
    const run = () => {
      const tokens = [];
      lexer.reset(text);
      for (let token = lexer.next(); token; token = lexer.next()) {
        if (token.type !== "space") tokens.push(token);
      }
      return tokens;
    };
    return { run, answer: (tokens) => tokens.length };
  },
};

const BYTES = 1_000_000;

export default [
  {
    title: "Scan: 1 MB of C-like text",
    goal: 4,
    expected: () => cText(BYTES).tokens,
    workload: BYTES,
    contenders,
  },
];
