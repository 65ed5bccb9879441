import type { Page } from "@playwright/test";

/** Milliseconds from a key or a paste. */
export interface Lap {
  /** To the last change in the DOM of any pane. */
  views: number;
  /** To the browser's next frame, which shows the typed character. */
  frame: number;
}

/** The page counts as done once no pane is busy and nothing has changed for this long. */
const QUIET_MS = 80;

/** Times what `act` sets off, on the page's own clock. */
export async function time(
  page: Page,
  start: "keydown" | "paste",
  act: () => Promise<unknown>,
): Promise<Lap> {
  const stopwatch = await page.evaluateHandle(watch, { start, quiet: QUIET_MS });
  await act();
  const lap = await stopwatch.evaluate(({ done }) => done);
  await stopwatch.dispose();
  return lap;
}

function watch({ start, quiet }: { start: string; quiet: number }) {
  const done = new Promise<Lap>((resolve) => {
    const measure = ({ timeStamp }: Event) => {
      const lap = { views: 0, frame: 0 };
      const elapsed = () => performance.now() - timeStamp;
      requestAnimationFrame(() => {
        lap.frame = elapsed();
      });
      const observer = new MutationObserver(() => {
        lap.views = elapsed();
      });
      const everything = { subtree: true, childList: true, attributes: true, characterData: true };
      observer.observe(document.querySelector("main") as Node, everything);
      const poll = setInterval(() => {
        const isBusy = document.querySelector('[aria-busy="true"]') !== null;
        if (isBusy || !lap.views || !lap.frame || elapsed() < lap.views + quiet) return;
        clearInterval(poll);
        observer.disconnect();
        resolve(lap);
      }, quiet / 2);
    };
    addEventListener(start, measure, { capture: true, once: true });
  });
  return { done };
}

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? Number.NaN;
}

/** The size of the engine's wasm memory, in MB. It never shrinks, so this is its peak. */
export async function engineMemory(page: Page): Promise<number> {
  const bytes = "wasm_bindgen().then((wasm) => wasm.memory.buffer.byteLength)";
  return Number(await page.workers().at(-1)?.evaluate(bytes)) / 2 ** 20;
}
