/**
 * Starts the engine. It is a classic worker made from a blob, since a frame with
 * sandbox="allow-scripts" has no origin and can start no other kind.
 */
export function startWorker(version: string): Worker {
  const address = (file: string) =>
    JSON.stringify(new URL(`${file}?v=${version}`, document.baseURI).href);
  const loader = `
    importScripts(${address("worker.js")});
    wasm_bindgen({ module_or_path: ${address("worker_bg.wasm")} }).catch(reportError);`;
  return new Worker(URL.createObjectURL(new Blob([loader], { type: "text/javascript" })));
}
