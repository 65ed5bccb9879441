// JSON in each peer's notation. `compile` returns a function from a text to its concrete tree, and
// `count` gives that tree's nodes.

import { createRequire } from "node:module";

const require = createRequire(import.meta.url);
const { raw } = String;

const PUNCTUATION = [..."{}[],:"];
const TOKENS = {
  string: /"(?:[^"\\]|\\.)*"/,
  number: /-?[0-9]+(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?/,
  word: /true|false|null/,
};

const sum = (items, count) => items.reduce((total, item) => total + count(item), 0);

/** Counts a tree of { type, children } nodes, whose children may be grouped in nested arrays. */
const countPlain = (node) =>
  Array.isArray(node) ? sum(node, countPlain) : node ? 1 + countPlain(node.children) : 0;

export const jsonPeers = {
  async Peggy() {
    const { generate } = (await import("peggy")).default;
    const node = (type, body) =>
      `${type} = children:(${body}) { return { type: "${type}", children }; }`;
    const token = (type, body) =>
      `${type} = text:$(${body}) _ { return { text, offset: offset() }; }`;
    const marks = {
      LBrace: "{",
      RBrace: "}",
      LBracket: "[",
      RBracket: "]",
      Comma: ",",
      Colon: ":",
    };
    const grammar = [
      "Json = _ @Value",
      node("Value", "Object / Array / String / Number / Word"),
      node("Object", "LBrace (Member (Comma Member)*)? RBrace"),
      node("Array", "LBracket (Value (Comma Value)*)? RBracket"),
      node("Member", "String Colon Value"),
      token("String", raw`'"' ([^"\\] / "\\" .)* '"'`),
      token("Number", `"-"? [0-9]+ ("." [0-9]+)? ([eE] [+-]? [0-9]+)?`),
      token("Word", `"true" / "false" / "null"`),
      ...Object.entries(marks).map(([type, mark]) => token(type, `"${mark}"`)),
      raw`_ = [ \t\r\n]*`,
    ].join("\n");
    return { compile: () => generate(grammar).parse, count: countPlain };
  },

  async Ohm() {
    const ohm = await import("ohm-js");
    const source = raw`Json {
      Value = Object | Array | string | number | word
      Object = "{" ListOf<Member, ","> "}"
      Array = "[" ListOf<Value, ","> "]"
      Member = string ":" Value
      string = "\"" (escape | ~"\"" any)* "\""
      escape = "\\" any
      number = "-"? digit+ ("." digit+)? (("e" | "E") ("+" | "-")? digit+)?
      word = "true" | "false" | "null"
    }`;
    const compile = () => {
      const grammar = ohm.grammar(source);
      return (text) => grammar.match(text);
    };
    const count = (node) => {
      if (node.isTerminal() || node.ctorName in TOKENS) return 1;
      return (
        Number(/^(Value|Object|Array|Member)$/.test(node.ctorName)) + sum(node.children, count)
      );
    };
    return { compile, count: (match) => count(match._cst) }; // the tree that `match` has built
  },

  nearley() {
    const moo = require("moo");
    const { Grammar, Parser } = require("nearley");
    const notation = Grammar.fromCompiled(require("nearley/lib/nearley-language-bootstrapped"));
    const toRules = require("nearley/lib/compile");
    const toCode = require("nearley/lib/generate");
    const source = `@lexer lexer
      Value -> (Object | Array | %string | %number | %word) {% node("Value") %}
      Object -> "{" (Member ("," Member):*):? "}" {% node("Object") %}
      Array -> "[" (Value ("," Value):*):? "]" {% node("Array") %}
      Member -> %string ":" Value {% node("Member") %}\n`;
    const node = (type) => (children) => ({ type, children });
    const compile = () => {
      const lexer = moo.compile({
        space: { match: /\s+/, lineBreaks: true },
        mark: PUNCTUATION,
        ...TOKENS,
      });
      const next = lexer.next.bind(lexer);
      lexer.next = () => {
        const token = next();
        return token?.type === "space" ? next() : token;
      };
      const code = toCode(toRules(new Parser(notation).feed(source).results[0], {}), "grammar");
      const module = { exports: {} };
      new Function("module", "lexer", "node", code)(module, lexer, node);
      const grammar = Grammar.fromCompiled(module.exports);
      return (text) => new Parser(grammar).feed(text).results[0];
    };
    return { compile, count: countPlain };
  },

  async Lezer() {
    const { buildParser } = await import("@lezer/generator");
    const source = raw`
      @top Json { Value }
      Value { Object | Array | String | Number | Word }
      Object { "{" (Member ("," Member)*)? "}" }
      Array { "[" (Value ("," Value)*)? "]" }
      Member { String ":" Value }
      @skip { space }
      @tokens {
        String { '"' (!["\\] | "\\" _)* '"' }
        Number { "-"? @digit+ ("." @digit+)? ($[eE] $[+\-]? @digit+)? }
        Word { "true" | "false" | "null" }
        space { $[ \t\r\n]+ }
        "{" "}" "[" "]" "," ":"
      }`;
    const compile = () => {
      const parser = buildParser(source).configure({ strict: true });
      return (text) => parser.parse(text);
    };
    const count = (tree) => {
      let nodes = 0;
      for (const cursor = tree.cursor(); cursor.next(); ) nodes++;
      return nodes;
    };
    return { compile, count };
  },

  // Chevrotain has no grammar text: compiling means building its lexer and parser from API calls.
  async Chevrotain() {
    // Browsers have Object.groupBy; Node 20 does not.
    Object.groupBy ??= (items, keyOf) => {
      const groups = Object.create(null);
      for (const item of items) {
        groups[keyOf(item)] ??= [];
        groups[keyOf(item)].push(item);
      }
      return groups;
    };
    const { createToken, CstParser, Lexer } = await import("chevrotain");
    const compile = () => {
      const patterns = [...Object.entries(TOKENS), ...PUNCTUATION.map((mark) => [mark, mark])];
      const t = Object.fromEntries(
        patterns.map(([name, pattern]) => [name, createToken({ name, pattern })]),
      );
      const space = createToken({ name: "space", pattern: /[ \t\r\n]+/, group: Lexer.SKIPPED });
      const lexer = new Lexer([space, ...Object.values(t)], { positionTracking: "onlyOffset" });
      const p = new CstParser(t);
      const list = (open, item, close) => () => {
        p.CONSUME(t[open]);
        p.MANY_SEP({ SEP: t[","], DEF: () => p.SUBRULE(p[item]) });
        p.CONSUME(t[close]);
      };
      const values = [
        ...["Object", "Array"].map((rule) => ({ ALT: () => p.SUBRULE(p[rule]) })),
        ...Object.keys(TOKENS).map((name) => ({ ALT: () => p.CONSUME(t[name]) })),
      ];
      p.RULE("Value", () => p.OR(values));
      p.RULE("Object", list("{", "Member", "}"));
      p.RULE("Array", list("[", "Value", "]"));
      p.RULE("Member", () => {
        p.CONSUME(t.string);
        p.CONSUME(t[":"]);
        p.SUBRULE(p.Value);
      });
      p.performSelfAnalysis();
      return (text) => {
        p.input = lexer.tokenize(text).tokens;
        return p.Value();
      };
    };
    const count = (node) => 1 + sum(Object.values(node.children ?? {}).flat(), count);
    return { compile, count };
  },

  Jison() {
    const { Parser } = require("jison");
    const node = (type, rhs) => {
      const children = rhs.split(" ").map((_, i) => `$${i + 1}`);
      return [rhs, `$$ = { type: "${type}", children: [${children}] };`];
    };
    const nodes = (type, ...alternatives) => alternatives.map((rhs) => node(type, rhs));
    const list = (self, item) => [
      [item, "$$ = [$1];"],
      [`${self} , ${item}`, "$1.push($2, $3);"],
    ];
    const grammar = () => ({
      lex: {
        rules: [
          [raw`\s+`, ""],
          [raw`[{}[\],:]`, "return yytext;"],
          ...Object.entries(TOKENS).map(([name, { source }]) => [source, `return "${name}";`]),
        ],
      },
      bnf: {
        Json: [["Value", "return $1;"]],
        Value: nodes("Value", "Object", "Array", ...Object.keys(TOKENS)),
        Object: nodes("Object", "{ }", "{ Members }"),
        Array: nodes("Array", "[ ]", "[ Values ]"),
        Member: nodes("Member", "string : Value"),
        Members: list("Members", "Member"),
        Values: list("Values", "Value"),
      },
    });
    const compile = () => {
      const parser = new Parser(grammar());
      return (text) => parser.parse(text);
    };
    return { compile, count: countPlain };
  },
};
