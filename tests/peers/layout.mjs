// From a DFA to a left-to-right diagram. The answer is the number of states placed and edges routed.

import { load } from "./wasm.mjs";
import { automata } from "./workloads.mjs";

const contenders = {
  async Parsescope({ states, edges }, folder) {
    const { lay_out } = await load(folder);
    const ends = Uint32Array.from(edges.flatMap(({ from, to }) => [from, to]));
    const labels = edges.map(({ on }) => on).join(" ");
    return { run: () => lay_out(states, ends, labels), answer: (placed) => placed };
  },

  async Graphviz({ edges }) {
    const viz = await (await import("@viz-js/viz")).instance();
    const arrows = edges.map(({ from, on, to }) => `${from} -> ${to} [label="${on}"];`);
    const dot = `digraph { rankdir=LR; node [shape=circle]; ${arrows.join(" ")} }`;
    return {
      run: () => viz.renderString(dot, { format: "plain" }),
      answer: (plain) => plain.match(/^(node|edge) /gm).length,
    };
  },

  async dagre({ edges }) {
    const dagre = await import("@dagrejs/dagre");
    const run = () => {
      const graph = new dagre.Graph().setGraph({ rankdir: "LR" });
      for (const { from, to } of edges) {
        graph.setNode(String(from), { width: 34, height: 34 });
        graph.setEdge(String(from), String(to), { width: 8, height: 14 });
      }
      dagre.layout(graph);
      return graph;
    };
    const answer = (graph) =>
      graph.nodes().filter((node) => Number.isFinite(graph.node(node).x)).length +
      graph.edges().filter((edge) => graph.edge(edge).points).length;
    return { run, answer };
  },
};

export default automata.map((workload) => ({
  title: `Layout: ${workload.name}`,
  goal: 2,
  expected: () => workload.states + workload.edges.length,
  workload,
  contenders,
}));
