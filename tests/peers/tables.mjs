// From a grammar's rules to its LALR(1) or canonical LR(1) table. The answer is the number of
// conflicts and then of states.

import { readFileSync } from "node:fs";

/** A language like Modula-2, as large as C: each nonterminal with its alternatives as text. */
const bnf = Object.fromEntries(
  readFileSync(new URL("modula.txt", import.meta.url), "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split(":"))
    .map(([left, rights]) => [left, rights.split("|").map((right) => right.trim())]),
);
const rules = Object.entries(bnf).flatMap(([left, rights]) => rights.map((it) => `${left} ${it}`));
const symbols = new Set(rules.join(" ").split(/ +/));
const terminals = [...symbols].filter((symbol) => !(symbol in bnf));

const peers = {
  // It builds the canonical states and then merges them in its own way, so it has no count to
  // compare. It throws at a conflict.
  async Lezer() {
    const { buildParser } = await import("@lezer/generator");
    const { ExternalTokenizer } = await import("@lezer/lr");
    const rule = ([left, rights]) => `${left} { ${rights.map((it) => it || '""').join(" | ")} }`;
    const text = [
      `@top Start { ${Object.keys(bnf)[0]} }`,
      `@external tokens lexer from "" { ${terminals.join(", ")} }`,
      ...Object.entries(bnf).map(rule),
    ].join("\n");
    const externalTokenizer = () => new ExternalTokenizer(() => {});
    return () => buildParser(text, { externalTokenizer }) && [0];
  },

  async Jison() {
    const { Generator } = (await import("jison")).default;
    return () => {
      const { conflicts, table } = new Generator({ bnf }, { type: "lalr" });
      return [conflicts, table.length];
    };
  },

  async "syntax-cli"() {
    const { CanonicalCollection, Grammar, LRParsingTable } = (await import("syntax-cli")).default;
    const isConflict = (cell) => String(cell).includes("/");
    return () => {
      const grammar = new Grammar({ bnf, mode: "LALR1" });
      const canonicalCollection = new CanonicalCollection({ grammar });
      const rows = Object.values(new LRParsingTable({ grammar, canonicalCollection }).get());
      return [rows.filter((row) => Object.values(row).some(isConflict)).length, rows.length];
    };
  },
};

// `states` is one fewer than Bison 3.8.2 reports. For LR(1), syntax-cli finds 4,822 and Jison takes
// over 20 seconds, so neither races.
const jobs = [
  { name: "LALR(1)", isCanonical: false, states: 376, peers },
  { name: "LR(1)", isCanonical: true, states: 4571, peers: { Lezer: peers.Lezer } },
];

/** `load` gives the exports of Parsescope's wasm. */
export function tableRaces(load) {
  async function Parsescope({ isCanonical }, folder) {
    const { lr_table } = await load(folder);
    const text = rules.join("\n");
    return () => [...lr_table(text, isCanonical)];
  }
  return jobs.map(({ name, isCanonical, states, peers }) => ({
    title: `${name} table: like Modula-2, ${rules.length} rules`,
    workload: { isCanonical, goal: 10 },
    contenders: { Parsescope, ...peers },
    agrees: (own, other) => own[1] === states && other.every((it, index) => it === own[index]),
  }));
}
