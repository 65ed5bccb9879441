// What a `<parse-scope>` element says, as a link to the widget.

/** Attributes that are keys of a link as they stand. HTML has its own `lang`, so ours is `language`. */
const KEYS = "example grammar regex source input other lexer start views stage readonly theme";
export const ATTRIBUTES = [...KEYS.split(" "), "language", "link"];

const TAGS =
  "This Parsescope widget's text has something that the browser read as an HTML tag, such as " +
  '<expr>. Put the text inside <script type="text/plain">…</script>, or write each < as &lt;. ' +
  "In Markdown, give the opening tag a line of its own.";

/** The texts inside the element, by their keys. It throws if the browser has damaged one. */
export function textsOf(element: HTMLElement): Map<string, string> {
  const has = (name: string) => element.hasAttribute(name);
  const isDefined = ["language", "example", "link", "grammar"].some(has);
  const main = isDefined || element.getAttribute("regex") ? "source" : "grammar";
  const key = has("regex") && main === "grammar" ? "regex" : main;

  const raw = element.querySelectorAll<HTMLElement>(":scope > script, :scope > textarea");
  // Markdown makes a `code` in a `pre`, which a highlighter fills with classed spans.
  const plain = element.querySelector<HTMLElement>("pre > code") ?? element;
  const holders = raw.length > 0 ? Array.from(raw) : [plain];
  const texts = new Map<string, string>();
  for (const holder of holders) {
    if (holder.querySelector(":not(span[class], parse-scope > pre:only-child)")) throw Error(TAGS);
    const text = dedent(holder.textContent ?? "");
    if (text) texts.set(holder.dataset.part ?? key, text);
  }
  return texts;
}

export function linkOf(element: HTMLElement, texts: Map<string, string>): string {
  const fields = new Map<string, string>();
  for (const { name, value } of Array.from(element.attributes)) {
    if (name === "link" || !ATTRIBUTES.includes(name)) continue;
    fields.set(name === "language" ? "lang" : name, value);
  }
  // A grammar that the page spells out is meant to be seen.
  if (texts.has("grammar") && !fields.has("views") && !fields.has("stage")) {
    fields.set("views", "grammar,tree");
  }
  const written = Array.from(new Map([...fields, ...texts]), ([key, value]) =>
    // A lone surrogate cannot be encoded.
    [key, encodeURIComponent(value.replace(/\p{Surrogate}/gu, "\uFFFD"))].join("="),
  );
  // It may be a whole address from the Share dialog.
  const link = element.getAttribute("link")?.replace(/^[^#]*#/, "");
  return [link, ...written, "embed"].filter(Boolean).join("&");
}

/** Without the blank lines round it, and the indentation that is only the page's. */
function dedent(text: string): string {
  const lines = text.trimEnd().split("\n");
  // A line that starts right after the tag says nothing of the page's indentation.
  const first = lines.shift()?.trimStart();
  const indent = lines
    .filter((line) => line.trim())
    .reduce((least, line) => Math.min(least, line.search(/\S/)), Number.POSITIVE_INFINITY);
  return [first, ...lines.map((line) => line.slice(indent))].join("\n").replace(/^\s*\n/, "");
}
