// A first visit on a slow line, and a long sitting.

import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { brotliCompressSync } from "node:zlib";
import { expect, test } from "../support/playground";
import { report } from "./report";
import { engineMemory, percentile } from "./stopwatch";

const BYTES_PER_MS = 4_000_000 / 8 / 1000;
const ROUND_TRIP_MS = 40;
const PACKET = 4096;
const VISITS = 5;

/** The site behind one line that all requests share, with brotli. Workers wait for it too. */
async function slowLine(site: string): Promise<{ url: string; close: () => void }> {
  const packed = new Map<string, { type: string; body: Buffer }>();
  let freeAt = 0;
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "", site);
    if (!packed.has(pathname)) {
      const file = await fetch(new URL(pathname, site));
      const body = brotliCompressSync(await file.arrayBuffer());
      packed.set(pathname, { type: file.headers.get("Content-Type") ?? "", body });
    }
    const { type, body } = packed.get(pathname) as { type: string; body: Buffer };
    await sleep(ROUND_TRIP_MS);
    response.writeHead(200, { "Content-Type": type, "Content-Encoding": "br" });
    for (let sent = 0; sent < body.length && !response.destroyed; sent += PACKET) {
      const packet = body.subarray(sent, sent + PACKET);
      // A timer that fired a little late has not left the line idle.
      freeAt = Math.max(freeAt, performance.now() - 2) + packet.length / BYTES_PER_MS;
      await sleep(Math.max(0, freeAt - performance.now()));
      response.write(packet);
    }
    response.end();
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  const { port } = server.address() as AddressInfo;
  return { url: `http://127.0.0.1:${port}${new URL(site).pathname}`, close: () => server.close() };
}

for (const [name, link, goal] of [
  ["First screen", "", 1_500],
  ["A link to a textbook grammar", "#example=exp-term-factor", undefined],
] as const) {
  test(`${name}, on a slow line`, async ({ browser, site }) => {
    const line = await slowLine(site);
    const times: number[] = [];
    // The first visit only lets the server compress its files.
    for (let visit = 0; visit <= VISITS; visit++) {
      const page = await browser.newPage({ serviceWorkers: "block" });
      await page.goto(line.url + link, { waitUntil: "commit" });
      const isLive = () => document.querySelector("[role=treeitem]") && performance.now();
      times.push(Number(await (await page.waitForFunction(isLive)).jsonValue()));
      await page.close();
    }
    line.close();
    report(`${name}, live at 4 Mbit/s`, percentile(times.slice(1), 0.5), "ms", goal);
  });
}

test("10,000 edits", async ({ playground, page, context }) => {
  await playground.open({ grammar: "E → E + T | T\nT → T * F | F\nF → ( E ) | id", source: "a" });
  const tools = await context.newCDPSession(page);
  const memory = async () => {
    await tools.send("HeapProfiler.collectGarbage");
    const { usedSize, backingStorageSize } = await tools.send("Runtime.getHeapUsage");
    return (usedSize + backingStorageSize) / 2 ** 20 + (await engineMemory(page));
  };
  const edit = async (editor: "Source" | "Grammar", text: string, count: number) => {
    await playground.editor(editor).press("ControlOrMeta+End");
    await page.evaluate(
      async ([typed, edits]) => {
        for (let index = 0; index < edits; index++) {
          const key = typed[index % (2 * typed.length)];
          document.execCommand(key ? "insertText" : "delete", false, key);
          do await new Promise((later) => setTimeout(later));
          while (document.querySelector("[aria-busy=true]"));
        }
      },
      [text, count] as const,
    );
  };
  const thousand = async () => {
    await edit("Source", "+(b*c)*d+e", 800);
    await edit("Grammar", "|(-F)", 200);
  };
  await thousand();
  const early = await memory();
  for (let round = 1; round < 10; round++) await thousand();
  await expect(playground.status).toContainText("Accepted");
  const more = `${early.toFixed(1)} MB after the first 1,000`;
  report("Memory gained from edit 1,000 to 10,000", (await memory()) - early, "MB", 1, more);
});
