// All the JavaScript that the page calls. It is bundled as the global `bridge`.

export { Editor } from "./editor";
export { startWorker } from "./worker";
