// The same pest grammar, given at run time to Parsescope and to pest's own virtual machine. The
// answer is the number of pairs, and pest's is the right one.

import { readFileSync } from "node:fs";
import { PEST } from "./json.mjs";
import { load } from "./wasm.mjs";
import { json, jsonSizes } from "./workloads.mjs";

const fileOf = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");

/** An example program, with its functions repeated. */
function simpleC(bytes) {
  const program = fileOf("examples/sorting.simplec");
  const [functions, main] = [program.search(/^\w+\(/m), program.search(/^main/m)];
  const repeated = program.slice(functions, main).repeat(bytes / (main - functions));
  return program.slice(0, functions) + repeated + program.slice(main);
}

const workloads = [
  ...Object.entries(jsonSizes).map(([size, bytes]) => ({
    name: `${size} of JSON`,
    grammar: PEST,
    start: "json",
    text: () => json(bytes).text,
  })),
  {
    name: "300 KB of SimpleC",
    grammar: fileOf("crates/languages/grammars/simplec.pest"),
    start: "program",
    text: () => simpleC(300_000),
  },
];

const pestVm = async (grammar, folder) =>
  (await load(folder, "bench_pest_vm")).PestVm.prepare(grammar);

const contenders = {
  async Parsescope({ grammar, text }, folder) {
    const parser = (await load(folder)).TextParser.of_pest(grammar);
    const source = text();
    return { run: () => parser.parse(source), answer: () => parser.pairs() };
  },

  async pest_vm({ grammar, start, text }, folder) {
    const [vm, source] = [await pestVm(grammar, folder), text()];
    return { run: () => vm.accepts(start, source), answer: () => vm.pairs(start, source) };
  },
};

export default workloads.map((workload) => ({
  title: `Parse beside pest: ${workload.name}`,
  goal: 5,
  expected: async (folder) =>
    (await pestVm(workload.grammar, folder)).pairs(workload.start, workload.text()),
  workload,
  contenders,
}));
