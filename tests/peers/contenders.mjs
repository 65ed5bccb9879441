// Each contender is given a workload and the folder of Parsescope's wasm. It returns the call that
// is timed, whose result is the answer that all must agree on.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parsingRaces } from "./parsing.mjs";
import { scanRaces } from "./scanning.mjs";
import { tableRaces } from "./tables.mjs";
import { diagrams, expressions, sentences } from "./workloads.mjs";

async function parsescope(folder) {
  const exports = await import(pathToFileURL(join(folder, "bench.mjs")));
  exports.initSync({ module: readFileSync(join(folder, "bench_bg.wasm")) });
  return exports;
}

/** The answer is the number of states, without the dead one. */
const minimising = {
  async Parsescope({ pattern }, folder) {
    const { minimal_states } = await parsescope(folder);
    return () => minimal_states(`/${pattern}/`);
  },

  async refa({ pattern }) {
    const { DFA, JS, NFA } = await import("refa");
    return () => {
      const parsed = JS.Parser.fromLiteral({ source: pattern, flags: "" }).parse();
      const nfa = NFA.fromRegex(parsed.expression, { maxCharacter: parsed.maxCharacter });
      // This factory has no limit on states.
      const dfa = DFA.fromFA(nfa, DFA.nodeFactory);
      dfa.minimize();
      return dfa.countNodes();
    };
  },
};

/** The answer is the number of states placed and edges routed. */
const layingOut = {
  async Parsescope({ states, edges }, folder) {
    const { lay_out } = await parsescope(folder);
    const ends = Uint32Array.from(edges.flatMap((edge) => edge.slice(0, 2)));
    const labels = edges.map(([, , label]) => label).join(" ");
    return () => lay_out(states, ends, labels);
  },

  async Graphviz({ edges }) {
    const viz = await (await import("@viz-js/viz")).instance();
    const arrows = edges.map(([from, to, label]) => `${from} -> ${to} [label="${label}"];`);
    const dot = `digraph { rankdir=LR; node [shape=circle]; ${arrows.join(" ")} }`;
    const isPlaced = (line) => line.startsWith("node ") || line.startsWith("edge ");
    return () => viz.renderString(dot, { format: "plain" }).split("\n").filter(isPlaced).length;
  },

  async dagre({ edges }) {
    const dagre = await import("@dagrejs/dagre");
    return () => {
      const graph = new dagre.Graph().setGraph({ rankdir: "LR" });
      for (const [from, to] of edges) {
        graph.setNode(String(from), { width: 34, height: 34 });
        graph.setEdge(String(from), String(to), { width: 8, height: 14 });
      }
      dagre.layout(graph);
      const placed = graph.nodes().filter((node) => Number.isFinite(graph.node(node).x));
      return placed.length + graph.edges().filter((edge) => graph.edge(edge).points).length;
    };
  },
};

/** Of a tree made of arrays. */
function nodeCount(root) {
  const nodes = [root];
  for (const node of nodes) if (Array.isArray(node)) nodes.push(...node);
  return nodes.length;
}

/** The answer is the number of trees, and of the nodes in one. */
const parsing = {
  async Parsescope({ rules, tokens }, folder) {
    const { AllParses } = await parsescope(folder);
    const parser = AllParses.prepare(rules.map((rule) => rule.join(" ")).join("\n"));
    const kinds = Uint32Array.from(tokens, (token) => parser.terminal(token));
    return () => parser.parse(kinds);
  },

  async nearley({ rules, tokens }) {
    const { Grammar, Parser } = (await import("nearley")).default;
    const lefts = new Set(rules.map(([left]) => left));
    const ParserRules = rules.map(([name, ...right]) => ({
      name,
      symbols: right.map((it) => (lefts.has(it) ? it : { literal: it })),
    }));
    const grammar = Grammar.fromCompiled({ ParserRules, ParserStart: rules[0][0] });
    let nodes;
    return () => {
      const { results } = new Parser(grammar).feed(tokens);
      // Counting is no part of nearley's job, so only its first call does it.
      nodes ??= nodeCount(results[0]);
      return `${results.length} ${nodes}`;
    };
  },
};

export const races = [
  ...expressions.map((workload) => ({
    title: `Minimal DFA: ${workload.name ?? `\`${workload.pattern}\``}`,
    workload,
    contenders: minimising,
  })),
  ...diagrams.map((workload) => ({
    title: `Layout: ${workload.name}`,
    workload,
    contenders: layingOut,
  })),
  ...sentences.map((workload) => ({
    title: `All parses: ${workload.name}`,
    workload,
    contenders: parsing,
  })),
  ...tableRaces(parsescope),
  ...parsingRaces(parsescope, nodeCount),
  ...scanRaces(parsescope),
];
