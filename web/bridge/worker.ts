import { address, storeSite } from "./version";

/**
 * Starts the engine. It is a classic worker made from a blob, since a frame with
 * sandbox="allow-scripts" has no origin and can start no other kind.
 */
export function startWorker(name: string, attempt: string): Worker {
  const quoted = (file: string) => JSON.stringify(address(file) + attempt);
  const loader = `
    importScripts(${quoted(`${name}.js`)});
    wasm_bindgen({ module_or_path: ${quoted(`${name}_bg.wasm`)} }).catch(reportError);`;
  const worker = new Worker(URL.createObjectURL(new Blob([loader], { type: "text/javascript" })));
  // Its first message is only its build id.
  worker.onmessage = ({ data }) => typeof data === "string" || storeSite();
  return worker;
}
