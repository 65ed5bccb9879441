import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";

export const DIST = process.env.DIST ?? join(import.meta.dirname, "../../dist");
/** The site is never at the root here, so every test shows that it works from a sub-path. */
export const FOLDER = "/courses/compilers/";
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export interface Host {
  url: string;
  /** Each folder of the host, and the built site that is there. A test deploys by changing it. */
  sites: Map<string, string>;
  /** The path of each file that was sent, within its site. */
  sent: string[];
  close: () => void;
}

/**
 * Serves the release build as GitHub Pages would, `/course?LINK` as a page that embeds it in a
 * sandbox, and `/page?HTML` as any other page.
 */
export async function serve(): Promise<Host> {
  const [sites, sent] = [new Map([[FOLDER, DIST]]), [] as string[]];
  const server = createServer(async (request, response) => {
    const { pathname, search } = new URL(request.url ?? "", "http://localhost");
    if (pathname === "/course" || pathname === "/page") {
      const query = search.slice(1);
      response.writeHead(200, { "Content-Type": "text/html; charset=utf-8" });
      response.end(page(pathname === "/page" ? decodeURIComponent(query) : sandboxed(query)));
      return;
    }
    const [folder = "", site] = [...sites].findLast(([it]) => pathname.startsWith(it)) ?? [];
    const file = pathname.slice(folder.length) || "index.html";
    const body = site && (await readFile(join(site, file)).catch(() => {}));
    if (!body) {
      response.writeHead(404).end();
      return;
    }
    const tag = `"${createHash("md5").update(body).digest("hex")}"`;
    const isKnown = request.headers["if-none-match"] === tag;
    response.writeHead(isKnown ? 304 : 200, {
      "Content-Type": TYPES[extname(file)] ?? "text/plain",
      "Access-Control-Allow-Origin": "*",
      "Cache-Control": "max-age=600",
      ETag: tag,
    });
    response.end(isKnown ? undefined : body);
    if (!isKnown) sent.push(file);
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  const { port } = server.address() as AddressInfo;
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${port}${FOLDER}`, sites, sent, close };
}

function page(body: string): string {
  return `<!doctype html><html lang="en"><title>Week 3</title><link rel="icon" href="data:,">${body}`;
}

function sandboxed(link: string): string {
  return `<input aria-label="Notes" autofocus>
    <iframe title="Parsescope" sandbox="allow-scripts" width="1100" height="640"
      src="${FOLDER}#${link.replaceAll("&", "&amp;")}"></iframe>
    <div style="height: 200vh"></div>`;
}
