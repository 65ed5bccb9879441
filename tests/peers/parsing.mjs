// LR parsing, from text to a concrete tree. The answer is the number of its nodes: values, objects,
// arrays, pairs and tokens.

const { raw } = String;

export const BISON = `%token TEXT NUMBER WORD
%%
value : object | array | TEXT | NUMBER | WORD ;
object : '{' '}' | '{' pairs '}' ;
pairs : pair | pairs ',' pair ;
pair : TEXT ':' value ;
array : '[' ']' | '[' values ']' ;
values : value | values ',' value ;`;

export const FLEX = raw`%%
\"([^"\\]|\\.)*\"                       return TEXT;
-?[0-9]+(\.[0-9]+)?([eE][-+]?[0-9]+)?   return NUMBER;
true|false|null                         return WORD;
[][{}:,]                                return yytext[0];
[ \t\r\n]+                              ;
`;

const JISON = raw`%lex
%%
\s+                                     /* skip */
\"([^"\\]|\\.)*\"                       return 'TEXT';
"-"?[0-9]+("."[0-9]+)?([eE][-+]?[0-9]+)?  return 'NUMBER';
"true"|"false"|"null"                   return 'WORD';
.                                       return yytext;
/lex
%%
all : value { return $1; } ;
value : object { $$ = [$1]; } | array { $$ = [$1]; }
  | TEXT { $$ = [$1]; } | NUMBER { $$ = [$1]; } | WORD { $$ = [$1]; } ;
object : '{' '}' { $$ = [$1, $2]; } | '{' pairs '}' { $2.unshift($1); $2.push($3); $$ = $2; } ;
pairs : pair { $$ = [$1]; } | pairs ',' pair { $1.push($2, $3); } ;
pair : TEXT ':' value { $$ = [$1, $2, $3]; } ;
array : '[' ']' { $$ = [$1, $2]; } | '[' values ']' { $2.unshift($1); $2.push($3); $$ = $2; } ;
values : value { $$ = [$1]; } | values ',' value { $1.push($2, $3); } ;`;

const LEZER = raw`@top All { Value }
Value { Object | Array | Text | Number | Word }
Object { "{" (Pair ("," Pair)*)? "}" }
Pair { Text ":" Value }
Array { "[" (Value ("," Value)*)? "]" }
@skip { blank }
@tokens {
  Text { '"' (!["\\] | "\\" _)* '"' }
  Number { "-"? @digit+ ("." @digit+)? ($[eE] $[+\-]? @digit+)? }
  Word { "true" | "false" | "null" }
  blank { $[ \t\r\n]+ }
  "[" "]" "{" "}" ":" ","
}`;

function gradebook(students) {
  const student = (number) => ({
    name: `Student "${number}"`,
    enrolled: number % 7 !== 0,
    grades: Array.from({ length: number % 6 }, (_, task) => ((number * 37 + task * 11) % 200) / 2),
    project: {
      language: ["C", "Java", "OCaml"][number % 3],
      partner: number % 2 ? null : number + 1,
    },
  });
  const lines = Array.from({ length: students }, (_, number) => JSON.stringify(student(number)));
  return `[${lines.join(",\n")}]`;
}

export function parsingRaces(parsescope, nodeCount) {
  // Counting is no part of a peer's job, so only its first call does it.
  const contenders = {
    async Parsescope({ text }, folder) {
      const parser = (await parsescope(folder)).BisonParser.prepare(BISON, FLEX);
      return () => parser.parse(text);
    },

    async jison({ text }) {
      const parser = new (await import("jison")).default.Parser(JISON);
      let nodes;
      return () => {
        const tree = parser.parse(text);
        nodes ??= nodeCount(tree);
        return nodes;
      };
    },

    async Lezer({ text }) {
      const { buildParser } = await import("@lezer/generator");
      const parser = buildParser(LEZER).configure({ strict: true });
      let nodes = 0;
      return () => {
        const cursor = parser.parse(text).cursor();
        if (nodes === 0) while (cursor.next()) nodes++;
        return nodes;
      };
    },
  };
  const workload = { text: gradebook(9000), goal: 4 };
  return [{ title: "LR parsing: 1 MB of JSON", workload, contenders }];
}
