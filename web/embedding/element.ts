// `<parse-scope>`: a widget that takes its definition from the page, loads lazily and sizes itself.

import { ATTRIBUTES, linkOf, textsOf } from "./link";

const SITE = new URL(".", (document.currentScript as HTMLScriptElement).src).href;
/** If the first widget is silent for so long, the others stop waiting for it. */
const PATIENCE_MS = 20_000;
/** How near to the window a widget starts to load. */
const NEAR = "300px";
const STYLE = `
  :host { display: block; height: var(--height, 420px); margin-block: 1em; }
  :host([hidden]) { display: none; }
  iframe, pre {
    display: block; box-sizing: border-box; width: 100%; height: 100%; margin: 0;
    border: 0; border-radius: 10px;
  }
  pre { overflow: hidden; padding: 1em; border: 1px solid #8886; white-space: pre-wrap; }
  @media print { :host { break-inside: avoid; } :host(:not([loaded])) { height: auto; } }`;

type Message = { type: string; id?: number; height?: number; message?: string };

/** The first widget downloads the site. The others wait, and then find it in the browser's cache. */
let firstLoad: Promise<unknown> | undefined;

class ParseScope extends HTMLElement {
  static observedAttributes = ATTRIBUTES;

  readonly #root = this.attachShadow({ mode: "open" });
  readonly #style = document.createElement("style");
  readonly #frame = document.createElement("iframe");
  readonly #sight = new IntersectionObserver(
    (entries) => entries.some((entry) => entry.isIntersecting) && this.#load(),
    { rootMargin: NEAR },
  );
  readonly #awaited = new Map<number, (reply: Message) => void>();
  #asked = 0;
  /** Settles once the widget listens. */
  #loaded: Promise<unknown> | undefined;

  connectedCallback(): void {
    this.#style.textContent = STYLE;
    addEventListener("message", this.#hear);
    parsed().then(() => this.#showText());
  }

  disconnectedCallback(): void {
    removeEventListener("message", this.#hear);
    this.#sight.disconnect();
    this.#loaded = undefined;
    this.#frame.remove();
  }

  attributeChangedCallback(): void {
    // Setting `src` would add to the history of the host page.
    if (this.#loaded) this.#frame.contentWindow?.location.replace(this.#address());
  }

  /** The document as the visitor has left it, with a link to it. */
  get(): Promise<Message> {
    return this.#ask({ type: "get" });
  }

  /** Replaces some fields of the document, or with a link all of it. */
  set(change: object | string): Promise<Message> {
    return this.#ask({ type: "set", [typeof change === "string" ? "link" : "document"]: change });
  }

  #address(): string {
    return `${SITE}#${linkOf(this, textsOf(this))}`;
  }

  /** It stands in for the widget until that is near the window, on paper too. */
  #showText(): void {
    if (this.#loaded || !this.isConnected) return;
    const text = document.createElement("pre");
    try {
      text.textContent = [...textsOf(this).values()].join("\n\n") || "Parsescope";
      this.#sight.observe(this);
    } catch (fault) {
      text.textContent = (fault as Error).message;
    }
    this.toggleAttribute("loaded", false);
    this.#root.replaceChildren(this.#style, text);
  }

  #load(): Promise<unknown> {
    this.#sight.disconnect();
    this.#loaded ??= Promise.all([firstLoad, parsed()]).then(() => {
      const title = this.title || "Parsescope";
      Object.assign(this.#frame, { title, allow: "clipboard-write", src: this.#address() });
      this.toggleAttribute("loaded", true);
      this.#root.replaceChildren(this.#style, this.#frame);
      return this.#next("ready");
    });
    const patience = () => new Promise((lost) => setTimeout(lost, PATIENCE_MS));
    const live = this.#loaded.then(() => this.#next("result")).catch(() => {});
    firstLoad ??= Promise.race([live, patience()]);
    return this.#loaded;
  }

  #next(type: string): Promise<unknown> {
    return new Promise((heard) =>
      this.addEventListener(`parsescope-${type}`, heard, { once: true }),
    );
  }

  async #ask(message: object): Promise<Message> {
    await this.#load();
    const id = ++this.#asked;
    this.#frame.contentWindow?.postMessage({ parsescope: 1, id, ...message }, "*");
    const reply = await new Promise<Message>((heard) => this.#awaited.set(id, heard));
    this.#awaited.delete(id);
    if (reply.type === "error") throw Error(reply.message);
    return reply;
  }

  readonly #hear = ({ source, data }: MessageEvent): void => {
    if (!source || source !== this.#frame.contentWindow || data?.parsescope !== 1) return;
    const detail: Message = data;
    if (detail.type === "height") {
      this.#style.textContent = `${STYLE} :host { --height: ${Number(detail.height)}px; }`;
    }
    if (detail.id !== undefined) this.#awaited.get(detail.id)?.(detail);
    else
      this.dispatchEvent(new CustomEvent(`parsescope-${detail.type}`, { detail, bubbles: true }));
  };
}

/** An element is connected before the text inside it has been read. */
function parsed(): Promise<unknown> {
  if (document.readyState !== "loading") return Promise.resolve();
  return new Promise((done) => addEventListener("DOMContentLoaded", done, { once: true }));
}

if (!customElements.get("parse-scope")) customElements.define("parse-scope", ParseScope);
