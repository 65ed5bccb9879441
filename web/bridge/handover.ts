// Loads the whole page, and passes it what the first one knows.

import { keepEditors } from "./editor";
import { address } from "./version";

/** Given the other page's build id, it stops the first page and gives its state, if the two agree. */
type Release = (build: string) => Uint8Array | undefined;

let release: Release | undefined;

export function loadWholePage(onReady: Release, onError: () => void): void {
  // A browser remembers that an import failed, so another try needs another address.
  const attempt = release ? `?${Date.now()}` : "";
  release = onReady;
  const wasm = fetch(address("whole_page_bg.wasm") + attempt);
  Promise.all([import(address("whole_page.js") + attempt), wasm])
    .then(([page, module_or_path]) => page.default({ module_or_path }))
    // If the file is gone, the site is of another build now.
    .catch(() => wasm.then(({ status }) => (status === 404 ? onReady("") : onError()), onError));
}

export function takeOver(build: string): Uint8Array | undefined {
  const state = release?.(build);
  if (state) keepEditors();
  return state;
}
