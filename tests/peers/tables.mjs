// From a grammar's rules to its LALR(1) or canonical LR(1) table. The answer is the number of states
// of a table that has no conflict.

import { load, ruleLines } from "./wasm.mjs";
import { grammars } from "./workloads.mjs";

/** Each nonterminal with its alternatives. Terminals become t0, t1, …, which every peer accepts. */
function bnfOf({ rules, terminals }) {
  const renamed = (it) => (terminals.includes(it) ? `t${terminals.indexOf(it)}` : it);
  const bnf = Object.fromEntries(rules.map(({ lhs }) => [lhs, []]));
  for (const { lhs, rhs } of rules) bnf[lhs].push(rhs.map(renamed).join(" "));
  return bnf;
}

const contenders = {
  async Parsescope({ grammar, isCanonical }, folder) {
    const { lr_table } = await load(folder);
    const text = ruleLines(grammar);
    return {
      run: () => lr_table(text, isCanonical),
      answer: ([conflicts, states]) => conflicts === 0 && states,
    };
  },

  // It builds the canonical states and merges them in its own way, so its table is neither of the
  // textbook's and has a size of its own. It throws at a conflict.
  async Lezer({ grammar }) {
    const { buildParser } = await import("@lezer/generator");
    const { ExternalTokenizer } = await import("@lezer/lr");
    const tokens = grammar.terminals.map((_, number) => `t${number}`);
    const text = [
      `@top Top { ${grammar.start} }`,
      `@external tokens lexer from "" { ${tokens.join(", ")} }`,
      ...Object.entries(bnfOf(grammar)).map(([left, all]) => `${left} { ${all.join(" | ")} }`),
    ].join("\n");
    const externalTokenizer = () => new ExternalTokenizer(() => {});
    const WORDS_PER_STATE = 6;
    return {
      run: () => buildParser(text, { externalTokenizer }),
      answer: (parser) => parser.states.length / WORDS_PER_STATE,
      expected: grammar.lezer,
    };
  },

  async Jison({ grammar, isCanonical }) {
    const { Generator } = (await import("jison")).default;
    const bnf = bnfOf(grammar);
    return {
      run: () => new Generator({ bnf }, { type: isCanonical ? "lr" : "lalr" }),
      answer: ({ conflicts, table }) => conflicts === 0 && table.length,
    };
  },

  async "syntax-cli"({ grammar: rules, isCanonical }) {
    const { CanonicalCollection, Grammar, LRParsingTable } = (await import("syntax-cli")).default;
    const bnf = bnfOf(rules);
    const run = () => {
      const grammar = new Grammar({ bnf, mode: isCanonical ? "CLR1" : "LALR1" });
      const canonicalCollection = new CanonicalCollection({ grammar });
      return new LRParsingTable({ grammar, canonicalCollection }).get();
    };
    const answer = (table) => {
      const cells = Object.values(table).flatMap(Object.values);
      return !cells.some((cell) => String(cell).includes("/")) && Object.keys(table).length;
    };
    return { run, answer };
  },
};

export default [false, true].flatMap((isCanonical) =>
  grammars.map((grammar) => ({
    title: `${isCanonical ? "LR(1)" : "LALR(1)"}: ${grammar.name}`,
    goal: grammar === grammars.at(-1) ? 10 : 2,
    expected: () => (isCanonical ? grammar.lr1 : grammar.lalr),
    workload: { grammar, isCanonical },
    contenders,
  })),
);
