// Loads the whole page, and passes it what the first one knows.

import { keepEditors } from "./editor";

/** Given the other page's build id, it stops the first page and gives its state, if the two agree. */
type Release = (build: string) => Uint8Array | undefined;

let release: Release | undefined;

export function loadWholePage(version: string, onReady: Release, onError: () => void): void {
  // A browser remembers that an import failed, so another try needs another address.
  const query = `?v=${version}${release ? `.${Date.now()}` : ""}`;
  const address = (file: string) => new URL(file + query, document.baseURI).href;
  release = onReady;
  const wasm = fetch(address("whole_page_bg.wasm"));
  Promise.all([import(address("whole_page.js")), wasm])
    .then(([page, module_or_path]) => page.default({ module_or_path }))
    .catch(onError);
}

export function takeOver(build: string): Uint8Array | undefined {
  const state = release?.(build);
  if (state) keepEditors();
  return state;
}
