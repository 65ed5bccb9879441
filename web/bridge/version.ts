// Keeps the page to the files of its own version of the site. `web/offline/sw.ts` is the other half.

const { version } = document.documentElement.dataset;
const folder = new URL(".", document.baseURI).href;
let isLive = false;

// While it is held, this version stays stored. A frame with no origin is refused, and stores nothing.
navigator.locks
  ?.request(`parsescope ${folder} ${version}`, { mode: "shared" }, () => new Promise(() => {}))
  .catch(() => {});

/** Of a file that is loaded on first need. */
export function address(file: string): string {
  return `${folder}${version}.${file}`;
}

/** To be called once the page works, so that it has the network to itself until then. */
export async function storeSite(): Promise<void> {
  // The reader of a course page has not asked for all of the site.
  if (isLive || top !== self) return;
  isLive = true;
  try {
    const registration = await navigator.serviceWorker.register("sw.js");
    registration.active?.postMessage("live");
    await registration.update();
  } catch {
    // It is offline, or served without HTTPS, or the browser stores nothing. The page works still.
  }
}
