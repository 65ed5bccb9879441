/**
 * Starts the engine. It is a classic worker made from a blob, since a frame with
 * sandbox="allow-scripts" has no origin and can start no other kind.
 */
export function startWorker(name: string, version: string): Worker {
  const address = (file: string) =>
    JSON.stringify(new URL(`${file}?v=${version}`, document.baseURI).href);
  const loader = `
    importScripts(${address(`${name}.js`)});
    wasm_bindgen({ module_or_path: ${address(`${name}_bg.wasm`)} }).catch(reportError);`;
  return new Worker(URL.createObjectURL(new Blob([loader], { type: "text/javascript" })));
}
