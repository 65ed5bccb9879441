// The inputs of the side-by-side benchmark. `goal` is how many times faster than the fastest peer
// Parsescope should be.

const nthFromEnd = (n, goal) => ({ pattern: `(a|b)*a(a|b){${n}}`, goal });

const C_KEYWORDS =
  "break|case|char|const|continue|default|do|double|else|enum|extern|float|for|goto|if|int|long|" +
  "return|short|signed|sizeof|static|struct|switch|typedef|union|unsigned|void|while";
const C_OPERATORS = "+ - * / % ++ -- = += -= == != < <= > >= << >> && || ! & -> ; , ( ) { }";
const C_TOKENS = [
  ...C_KEYWORDS.split("|"),
  ...C_OPERATORS.split(" ").map((operator) => operator.replace(/[+*/|(){}]/g, "\\$&")),
  "[a-z_][a-z0-9_]*",
  "[0-9]+",
  "[0-9]+\\.[0-9]+",
  "0x[0-9a-f]+",
];

export const expressions = [
  { pattern: "(a|b)*abb", goal: 2 },
  nthFromEnd(8, 2),
  nthFromEnd(12, 10),
  { name: `${C_TOKENS.length} tokens of C`, pattern: C_TOKENS.join("|"), goal: 2 },
];

/** A DFA over {a, b} that starts in state 0. Each edge is [from, to, label]. */
function automaton(name, states, next) {
  const edges = [];
  for (let from = 0; from < states; from++) {
    edges.push([from, next(from, "a"), "a"], [from, next(from, "b"), "b"]);
  }
  return { name: `${name}, ${states} states`, states, edges, goal: 2 };
}

function endingIn(word) {
  const overlap = (read) => (word.startsWith(read) ? read.length : overlap(read.slice(1)));
  const next = (state, symbol) => overlap(word.slice(0, state) + symbol);
  return automaton(`strings that end in ${word}`, word.length + 1, next);
}

function remembering(count) {
  const next = (state, symbol) => ((state << 1) | (symbol === "a" ? 1 : 0)) & (2 ** count - 1);
  return automaton(`the last ${count} symbols`, 2 ** count, next);
}

export const diagrams = [endingIn("abaabbabb"), remembering(6), remembering(8)];

/** Each rule is its left side and then its right. The first rule's left side is the start. */
const rulesOf = (alternatives) =>
  Object.entries(alternatives).flatMap(([left, rights]) =>
    rights.map((right) => [left, ...right.split(" ")]),
  );

export const sentences = [
  {
    name: "exp, term and factor, 20,001 tokens",
    rules: rulesOf({
      exp: ["exp + term", "exp - term", "term"],
      term: ["term * factor", "term / factor", "factor"],
      factor: ["( exp )", "num", "id"],
    }),
    tokens: `${"num / ( id + id ) * id - ".repeat(2000)}num`.split(" "),
    goal: 2,
  },
  {
    name: "`E → E + E | a`, 13 operands",
    rules: rulesOf({ E: ["E + E", "a"] }),
    tokens: Array(13).fill("a").join(" + ").split(" "),
    goal: 100,
  },
];
