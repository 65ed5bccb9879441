// A Bison grammar of 250 rules, each with an action, and its Flex lexer.

import { readFileSync } from "node:fs";

type Rule = [left: string, right: string[]];

const RULES = 250;

export function largePair(): Record<string, string> {
  const lines = readFileSync(new URL("modula.txt", import.meta.url), "utf8")
    .trim()
    .split("\n");
  const rules = lines.flatMap((line) => {
    const [left = "", right = ""] = line.split(":");
    return right.split("|").map((it): Rule => [left, it.split(" ").filter(Boolean)]);
  });
  for (let index = 0; rules.length < RULES; index++) {
    rules.push(["Statement", [`builtin${index}`, "lpar", "Expr", "rpar"]]);
  }
  const isToken = (symbol: string) => /^[a-z]/.test(symbol);
  const name = (symbol: string) => (isToken(symbol) ? `T_${symbol.toUpperCase()}` : symbol);
  const tokens = [...new Set(rules.flatMap(([, right]) => right.filter(isToken)))];
  const rule = ([left, right]: Rule, index: number) => {
    const values = right.flatMap((it, at) => (it === "id" || !isToken(it) ? [`$${at + 1}`] : []));
    return `${left} : ${right.map(name).join(" ")} { $$ = create_${index}(${values.join(", ")}); } ;`;
  };
  const words = tokens.filter((it) => it !== "id").map((it) => `"${it}" return ${name(it)};`);
  return {
    grammar: `%token ${tokens.map(name).join(" ")}\n%%\n${rules.map(rule).join("\n")}\n`,
    lexer: `%option noyywrap\n%%\n${words.join("\n")}
[a-z][a-z0-9]* { yylval = strdup(yytext); return T_ID; }
[ \\n]+ ;\n`,
    source: "module m semi begin x becomes y semi builtin1 lpar x rpar end m dot",
  };
}
