// From a JSON grammar to a parser, and from a text to its concrete tree. The answer is the number of
// that tree's values, objects, arrays, members and tokens.

import { readFileSync } from "node:fs";
import { jsonPeers } from "./json-peers.mjs";
import { load } from "./wasm.mjs";
import { json, jsonSizes } from "./workloads.mjs";

export const PEST = readFileSync(new URL("json.pest", import.meta.url), "utf8");

const BISON = `%token STRING NUMBER WORD
%%
value : object | array | STRING | NUMBER | WORD ;
object : '{' '}' | '{' members '}' ;
members : member | members ',' member ;
member : STRING ':' value ;
array : '[' ']' | '[' values ']' ;
values : value | values ',' value ;`;

const FLEX = String.raw`%%
\"([^"\\]|\\.)*\"                       return STRING;
-?[0-9]+(\.[0-9]+)?([eE][-+]?[0-9]+)?   return NUMBER;
true|false|null                         return WORD;
[][{}:,]                                return yytext[0];
[ \t\r\n]+                              ;
`;

/** Parsescope in the shape of a peer. Compiling frees the last parser, as a collector would. */
const parsescope = (parserOf, rulesLeftOut) => async (folder) => {
  const { TextParser } = await load(folder);
  let parser;
  const compile = () => {
    parser?.free();
    parser = parserOf(TextParser);
    return (text) => parser.parse(text);
  };
  return { compile, count: () => parser.nodes(rulesLeftOut) };
};

const withPest = { Parsescope: parsescope((it) => it.of_pest(PEST), ["json"]), ...jsonPeers };

const withLr = {
  Parsescope: parsescope((it) => it.of_bison(BISON, FLEX), ["members", "values"]),
  Lezer: jsonPeers.Lezer,
  Jison: jsonPeers.Jison,
};

function race(title, goal, bytes, libraries, job) {
  const contender = ([name, library]) => [
    name,
    async (_, folder) => job(await library(folder), json(bytes).text),
  ];
  const contenders = Object.fromEntries(Object.entries(libraries).map(contender));
  return { title, goal, expected: () => json(bytes).nodes, contenders };
}

function compiling({ compile, count }, text) {
  return { run: compile, answer: (parse) => count(parse(text)) };
}

function parsing({ compile, count }, text) {
  const parse = compile();
  return { run: () => parse(text), answer: count };
}

const sizes = Object.entries(jsonSizes);

export default [
  race("Compile grammar: JSON", 2, 1000, withPest, compiling),
  ...sizes.map(([size, bytes]) => race(`Parse JSON: ${size}`, 2, bytes, withPest, parsing)),
  ...sizes.map(([size, bytes]) => race(`LR parsing: ${size} of JSON`, 4, bytes, withLr, parsing)),
];
