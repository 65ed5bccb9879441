// All the JavaScript that the page calls. It is bundled as the global `bridge`.

export { dropEditors, openEditor } from "./editor";
export { loadWholePage, takeOver } from "./handover";
export { startWorker } from "./worker";
