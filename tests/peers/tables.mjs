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

  async Jison({ isCanonical }) {
    const { Generator } = (await import("jison")).default;
    return () => {
      const { conflicts, table } = new Generator({ bnf }, { type: isCanonical ? "lr" : "lalr" });
      return [conflicts, table.length];
    };
  },

  async "syntax-cli"({ isCanonical }) {
    const { CanonicalCollection, Grammar, LRParsingTable } = (await import("syntax-cli")).default;
    const isConflict = (cell) => String(cell).includes("/");
    return () => {
      const grammar = new Grammar({ bnf, mode: isCanonical ? "CLR1" : "LALR1" });
      const canonicalCollection = new CanonicalCollection({ grammar });
      const rows = Object.values(new LRParsingTable({ grammar, canonicalCollection }).get());
      return [rows.filter((row) => Object.values(row).some(isConflict)).length, rows.length];
    };
  },
};

/** `load` gives the exports of Parsescope's wasm. */
export function tableRaces(load) {
  async function Parsescope({ isCanonical }, folder) {
    const { lr_table } = await load(folder);
    const text = rules.join("\n");
    return () => [...lr_table(text, isCanonical)];
  }
  return [false, true].map((isCanonical) => ({
    title: `${isCanonical ? "LR(1)" : "LALR(1)"} table: like Modula-2, ${rules.length} rules`,
    workload: { isCanonical, goal: 10 },
    contenders: { Parsescope, ...peers },
    agrees: (own, other) => other.every((count, index) => count === own[index]),
  }));
}
