// Every input of the races, with the answer that it must give. They are the same in each run.

const words = (text) => text.trim().split(/\s+/);
const times = (n, make) => Array.from({ length: n }, (_, i) => make(i));

/** A seeded function that picks one item of a list. */
function picker(seed) {
  return (items) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return items[Math.floor((seed / 2 ** 32) * items.length)];
  };
}

const KEYWORDS = words(`break case char const continue default do double else enum extern float for
  goto if int long return short signed sizeof static struct switch typedef union unsigned void while`);
const OPERATORS = words("+ - * / % ++ -- = += -= == != < <= > >= << >> && || ! & -> ; , ( ) { }");
const NAMES = words("i j n count total index buffer next_node x0 y1 limit result");

// Expression to minimal DFA. `states` leaves out the dead state.

const escaped = (text) => text.replace(/[+*/|(){}]/g, "\\$&");

const nthFromEnd = (n) => ({
  name: `\`(a|b)*a(a|b){${n}}\``,
  pattern: `(a|b)*a(a|b){${n}}`,
  states: 2 ** (n + 1),
});

const tokenPatterns = [
  ...KEYWORDS,
  ...OPERATORS.map(escaped),
  ...words(String.raw`[a-z_][a-z0-9_]* [0-9]+ [0-9]+\.[0-9]+ 0x[0-9a-f]+`),
];
const tokenUnion = tokenPatterns.join("|");

export const regexes = [
  { name: "`(a|b)*abb`", pattern: "(a|b)*abb", states: 4 },
  nthFromEnd(8),
  nthFromEnd(12),
  {
    name: `${tokenPatterns.length} token patterns`,
    pattern: tokenUnion,
    states: 16,
  },
];

// LR tables. A grammar is a list of { lhs, rhs }; the first lhs is the start symbol, and any symbol
// that is never an lhs is a terminal. Both grammars are free of conflicts under LALR(1).

/** Turns { Lhs: "a b | c" } into a grammar. A literal bar is written '|'. */
function grammar(table) {
  const rules = Object.entries(table).flatMap(([lhs, body]) =>
    body.split(/\s\|\s/).map((alternative) => ({ lhs, rhs: words(alternative) })),
  );
  const symbols = new Set(rules.flatMap((rule) => rule.rhs));
  return { start: rules[0].lhs, rules, terminals: [...symbols].filter((s) => !(s in table)) };
}

const leftAssociative = (self, next, operators) =>
  [next, ...words(operators).map((op) => `${self} ${op} ${next}`)].join(" | ");

// An `else` may follow only a Closed statement, which settles the dangling else in the grammar.
const endingIn = (body) => `id : ${body} | case Conditional : ${body} | default : ${body}
  | while ( Expr ) ${body} | switch ( Expr ) ${body} | for ( Slot Slot ) ${body}
  | for ( Slot Slot Expr ) ${body} | if ( Expr ) Closed else ${body}`;

const expressions = grammar({
  Exp: "Exp + Term | Exp - Term | Term",
  Term: "Term * Factor | Term / Factor | Factor",
  Factor: "( Exp ) | num | id",
});

const cSized = grammar({
  Unit: "Item | Unit Item",
  Item: "Declaration | Specs Declarator Block",
  Declaration: "Specs ; | Specs Inits ;",
  Specs: "Spec | Specs Spec",
  Spec: "Storage | Qualifier | Type",
  Storage: "typedef | extern | static | auto | register | inline",
  Qualifier: "const | volatile | restrict",
  Type: `void | bool | char | short | int | long | float | double | signed | unsigned | typename
    | Record | Enum`,
  Record: "RecordKind id | RecordKind { Fields } | RecordKind id { Fields }",
  RecordKind: "struct | union",
  Fields: "Field | Fields Field",
  Field: "Specs Members ;",
  Members: "Member | Members , Member",
  Member: "Declarator | Declarator : Conditional | : Conditional",
  Enum: "enum id | enum { Cases } | enum id { Cases }",
  Cases: "Case | Cases , Case",
  Case: "id | id = Conditional",
  Inits: "Init | Inits , Init",
  Init: "Declarator | Declarator = Value",
  Value: "Assign | { Values } | { Values , }",
  Values: "Value | Values , Value",
  Declarator: "Direct | Stars Direct",
  Direct: "id | ( Declarator ) | Direct Suffix",
  Suffix: "[ ] | [ Conditional ] | ( ) | ( Params ) | ( Params , ... )",
  Stars: "* | Stars * | Stars Qualifier",
  Params: "Param | Params , Param",
  Param: "Specs Declarator | TypeName",
  TypeName: "Specs | Specs Abstract",
  Abstract: "Stars | Nameless | Stars Nameless",
  Nameless: "( Abstract ) | Suffix | Nameless Suffix",
  Block: "{ } | { Steps }",
  Steps: "Step | Steps Step",
  Step: "Declaration | Statement",
  Statement: "Open | Closed",
  Open: `if ( Expr ) Statement | ${endingIn("Open")}`,
  Closed: `Simple | ${endingIn("Closed")}`,
  Simple: `Block | Slot | do Statement while ( Expr ) ; | goto id ; | continue ; | break ;
    | return Slot`,
  Slot: "; | Expr ;",
  Expr: leftAssociative("Expr", "Assign", ","),
  Assign: "Conditional | Unary AssignOp Assign",
  AssignOp: "= | += | -= | *= | /= | %= | <<= | >>= | &= | ^= | '|='",
  Conditional: "Or | Or ? Expr : Conditional",
  Or: leftAssociative("Or", "And", "'||'"),
  And: leftAssociative("And", "BitOr", "&&"),
  BitOr: leftAssociative("BitOr", "BitXor", "'|'"),
  BitXor: leftAssociative("BitXor", "BitAnd", "^"),
  BitAnd: leftAssociative("BitAnd", "Equality", "&"),
  Equality: leftAssociative("Equality", "Relation", "== !="),
  Relation: leftAssociative("Relation", "Shift", "< > <= >="),
  Shift: leftAssociative("Shift", "Sum", "<< >>"),
  Sum: leftAssociative("Sum", "Product", "+ -"),
  Product: leftAssociative("Product", "Cast", "* / %"),
  Cast: "Unary | ( TypeName ) Cast",
  Unary: "Postfix | ++ Unary | -- Unary | UnaryOp Cast | sizeof Unary | sizeof ( TypeName )",
  UnaryOp: "& | * | + | - | ~ | !",
  Postfix: `Atom | Postfix [ Expr ] | Postfix ( ) | Postfix ( Args ) | Postfix . id | Postfix -> id
    | Postfix ++ | Postfix --`,
  Args: "Assign | Args , Assign",
  Atom: "id | number | character | string | ( Expr )",
});

// `lalr` and `lr1` are textbook state counts: no state for shifting the end marker.
// `lezer` is what Lezer 1.8.1 merges them to.
export const grammars = [
  { name: "exp/term/factor", ...expressions, lalr: 17, lr1: 32, lezer: 15 },
  {
    name: `C-sized, ${cSized.rules.length} productions`,
    ...cSized,
    lalr: 322,
    lr1: 1525,
    lezer: 235,
  },
];

// JSON to a concrete tree. `nodes` counts Value, Object, Array and Member nodes and every token
// but white space.

function countNodes(value) {
  if (value === null || typeof value !== "object") return 2;
  const items = Object.values(value);
  const perItem = Array.isArray(value) ? 0 : 3; // Member, key, colon
  const commas = Math.max(items.length - 1, 0);
  return items.reduce((sum, item) => sum + perItem + countNodes(item), 4 + commas);
}

export function json(bytes) {
  const pick = picker(1);
  const lines = [];
  for (let size = 0; size < bytes; size += lines.at(-1).length + 2) {
    const record = {
      id: lines.length,
      name: `${pick(NAMES)} "${pick(KEYWORDS)}"`,
      score: pick([0, -1.5, 42, 3.25e21, 1024]),
      tags: times(pick([0, 1, 2, 4]), () => pick(KEYWORDS)),
      state: { open: pick([true, false]), owner: pick([null, ...NAMES]) },
    };
    lines.push(JSON.stringify(record));
  }
  const text = `[\n${lines.join(",\n")}\n]`;
  return { text, nodes: countNodes(JSON.parse(text)) };
}

export const jsonSizes = { "10 KB": 10_000, "1 MB": 1_000_000 };

// Earley. `trees` is the number of parse trees of `tokens`, and `nodes` the size of each.

const catalan = (n) => (n === 0 ? 1 : (catalan(n - 1) * (4 * n - 2)) / (n + 1));

const ambiguousSum = (operands) => ({
  name: `\`E → E + E | a\`, ${operands} operands`,
  ...grammar({ E: "E + E | a" }),
  tokens: words(`a${" + a".repeat(operands - 1)}`),
  trees: catalan(operands - 1),
  nodes: 4 * operands - 2,
});

export const sentences = [
  {
    name: "exp/term/factor, 2,001 tokens",
    ...expressions,
    tokens: words(`${"id * ( num - id ) / num + ".repeat(200)}id`),
    trees: 1,
    nodes: 4604,
  },
  ...[10, 13, 15].map(ambiguousSum),
];

// Scanning. `tokens` leaves out white space but counts comments.

export const lexicon = {
  keywords: KEYWORDS,
  operators: OPERATORS,
  patterns: {
    space: /[ \t\n]+/,
    comment: /\/\/[^\n]*/,
    string: /"(?:[^"\\\n]|\\.)*"/,
    number: /[0-9]+(?:\.[0-9]+)?/,
    name: /[A-Za-z_][A-Za-z0-9_]*/,
  },
};

export function cText(bytes) {
  const pick = picker(2);
  const operand = () => pick([...NAMES, "0", "17", "2.5"]);
  const sum = () => [operand(), pick(words("+ - * / % << == <= &&")), operand()];
  const statements = [
    () => [pick(words("int long double")), pick(NAMES), "=", ...sum(), ";"],
    () => [pick(["if", "while"]), "(", ...sum(), ")", "{", pick(NAMES), "++", ";", "}"],
    () => ["print", "(", String.raw`"value: %d\n"`, ",", ...sum(), ")", ";"],
    () => ["return", ...sum(), ";", "// nothing left to do"],
  ];
  const lines = [];
  let tokens = 0;
  for (let size = 0; size < bytes; size += lines.at(-1).length) {
    const statement = pick(statements)();
    tokens += statement.length;
    lines.push(`  ${statement.join(" ")}\n`);
  }
  return { text: lines.join(""), tokens };
}

// Layout. Minimal DFAs over {a, b}; state 0 is the start.

const dfa = (states, next) => ({
  name: `${states} states`,
  states,
  edges: times(states, (from) => [..."ab"].map((on) => ({ from, on, to: next(from, on) }))).flat(),
});

/** The DFA of (a|b)*word: a state is the longest prefix of `word` just read. */
const endsWith = (word) =>
  dfa(word.length + 1, (state, on) => {
    let read = word.slice(0, state) + on;
    while (!word.startsWith(read)) read = read.slice(1);
    return read.length;
  });

/** The DFA of (a|b)*a(a|b){n-1}: a state is the last n letters, one bit each. */
const lastLetters = (n) => dfa(2 ** n, (state, on) => (2 * state + (on === "a")) % 2 ** n);

export const automata = [endsWith("abaabbabb"), lastLetters(6), lastLetters(8)];
