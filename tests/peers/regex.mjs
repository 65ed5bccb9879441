// From an expression's text to its minimal DFA. The answer is the number of states.

import { load } from "./wasm.mjs";
import { regexes } from "./workloads.mjs";

const contenders = {
  async Parsescope({ pattern }, folder) {
    const { minimal_states } = await load(folder);
    const text = `/${pattern}/`;
    return { run: () => minimal_states(text), answer: (states) => states };
  },

  async refa({ pattern }) {
    const { DFA, JS, NFA } = await import("refa");
    const run = () => {
      const parsed = JS.Parser.fromLiteral({ source: pattern, flags: "" }).parse();
      const nfa = NFA.fromRegex(parsed.expression, { maxCharacter: parsed.maxCharacter });
      // This factory has no limit on states.
      const dfa = DFA.fromFA(nfa, DFA.nodeFactory);
      dfa.minimize();
      return dfa;
    };
    return { run, answer: (dfa) => dfa.countNodes() };
  },
};

const mostStates = Math.max(...regexes.map(({ states }) => states));

export default regexes.map((workload) => ({
  title: `Minimal DFA: ${workload.name}`,
  goal: workload.states === mostStates ? 10 : 2,
  expected: () => workload.states,
  workload,
  contenders,
}));
