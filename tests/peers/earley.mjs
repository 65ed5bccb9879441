// From a list of tokens to all its parses. The answer is the number of trees, and of the nodes in
// the first.

import { load, ruleLines } from "./wasm.mjs";
import { sentences } from "./workloads.mjs";

/** Of a tree made of arrays. */
function nodeCount(root) {
  const nodes = [root];
  for (const node of nodes) if (Array.isArray(node)) nodes.push(...node);
  return nodes.length;
}

const contenders = {
  async Parsescope(sentence, folder) {
    const parser = (await load(folder)).AllParses.prepare(ruleLines(sentence));
    const kinds = Uint32Array.from(sentence.tokens, (token) => parser.terminal(token));
    return { run: () => parser.parse(kinds), answer: () => parser.trees_and_nodes() };
  },

  async nearley({ start, rules, terminals, tokens }) {
    const { Grammar, Parser } = (await import("nearley")).default;
    const ParserRules = rules.map(({ lhs, rhs }) => ({
      name: lhs,
      symbols: rhs.map((it) => (terminals.includes(it) ? { literal: it } : it)),
    }));
    const grammar = Grammar.fromCompiled({ ParserRules, ParserStart: start });
    return {
      run: () => new Parser(grammar).feed(tokens).results,
      answer: (trees) => `${trees.length} ${nodeCount(trees[0])}`,
    };
  },
};

export default sentences.map((workload) => ({
  title: `Earley: ${workload.name}`,
  goal: workload.trees > 1 ? 100 : 2,
  expected: () => `${workload.trees} ${workload.nodes}`,
  workload,
  contenders,
}));
