import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, extname, join } from "node:path";

const DIST = process.env.DIST ?? join(import.meta.dirname, "../../dist");
/** The site is never at the root here, so every test shows that it works from a sub-path. */
const FOLDER = "/courses/compilers/";
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** Serves the release build as GitHub Pages would, and `/course?LINK` as a page that embeds it. */
export async function serve(): Promise<{ url: string; close: () => void }> {
  const server = createServer(async (request, response) => {
    const { pathname, search } = new URL(request.url ?? "", "http://localhost");
    if (pathname === "/course") {
      response.writeHead(200, { "Content-Type": "text/html" });
      response.end(coursePage(search.slice(1)));
      return;
    }
    const file = pathname === FOLDER ? "index.html" : basename(pathname);
    const body = pathname.startsWith(FOLDER) && (await readFile(join(DIST, file)).catch(() => {}));
    response.writeHead(body ? 200 : 404, {
      "Content-Type": TYPES[extname(file)] ?? "text/plain",
      "Access-Control-Allow-Origin": "*",
    });
    response.end(body || "");
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  const { port } = server.address() as AddressInfo;
  return { url: `http://127.0.0.1:${port}${FOLDER}`, close: () => server.close() };
}

function coursePage(link: string): string {
  return `<!doctype html><html lang="en"><title>Week 3</title><link rel="icon" href="data:,">
    <input aria-label="Notes" autofocus>
    <iframe title="Parsescope" sandbox="allow-scripts" width="1100" height="640"
      src="${FOLDER}#${link.replaceAll("&", "&amp;")}"></iframe>
    <div style="height: 200vh"></div>`;
}
