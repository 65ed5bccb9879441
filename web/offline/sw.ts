// The service worker. It stores the whole site as one version, and gives each tab its own version.
//
// A new version takes over as soon as all of it is stored. Open tabs are not disturbed: each holds
// a lock named as its version's cache, and that cache stays while the lock is held.

declare const self: ServiceWorkerGlobalScope;
/** `stamp.mjs` fills these in. The files are paths with their hashes. */
declare const VERSION: string;
declare const FILES: Record<string, string>;

const { scope } = self.registration;
/** Other copies of the site may share the origin, and so its caches. */
const PREFIX = `parsescope ${scope} `;
const CACHE = PREFIX + VERSION;
const HASHES = new Map(Object.entries(FILES).map(([path, hash]) => [keyOf(path), hash]));

self.addEventListener("install", (event) =>
  event.waitUntil(store().then(() => self.skipWaiting())),
);
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
// Each page says when it is live. Anything else on the origin may have cleared the caches.
self.addEventListener("message", (event) => event.waitUntil(dropOldVersions().then(store)));

self.addEventListener("fetch", (event) => {
  const key = keyOf(event.request.url);
  const { method, mode } = event.request;
  // The folder may hold a course's own pages too.
  const mayBeStored = mode === "navigate" ? HASHES.has(key) : key.startsWith(scope);
  if (method === "GET" && mayBeStored) {
    event.respondWith(storedInAny(key).then((found) => found ?? fetch(event.request)));
  }
});

function keyOf(address: string): string {
  const { origin, pathname } = new URL(address, scope);
  return origin + pathname.replace(/\/index\.html$/, "/");
}

function stored(cacheName: string, key: string): Promise<Response | undefined> {
  return caches.match(key, { cacheName, ignoreVary: true }).catch(() => undefined);
}

/** Whatever a page loads has its version or a hash in its name, so any cache that has it is right. */
async function storedInAny(key: string): Promise<Response | undefined> {
  for (const cacheName of HASHES.has(key) ? [CACHE] : await versions()) {
    const found = await stored(cacheName, key);
    if (found) return found;
  }
  return undefined;
}

/** Nothing is written until every file has come, and has been checked. */
async function store(): Promise<void> {
  const missing = await Promise.all(
    [...HASHES].map(async ([key, hash]) =>
      (await stored(CACHE, key)) ? [] : [{ key, response: await download(key, hash) }],
    ),
  );
  const isNew = !(await caches.has(CACHE));
  const cache = await caches.open(CACHE);
  try {
    await Promise.all(missing.flat().map(({ key, response }) => cache.put(key, response)));
  } catch (fault) {
    if (isNew) await caches.delete(CACHE);
    throw fault;
  }
}

async function download(key: string, integrity: string): Promise<Response> {
  // The browser's own cache saves a download, unless what it has is stale.
  const response = await fetch(key, { integrity }).catch(() =>
    fetch(key, { integrity, cache: "reload" }),
  );
  // A page may not be opened from a response that was redirected.
  return new Response(await response.blob(), { headers: response.headers });
}

/** The version before this one stays, for a page that has been served and has no lock yet. */
async function dropOldVersions(): Promise<void> {
  const [all, { held = [] }] = await Promise.all([versions(), navigator.locks.query()]);
  const old = all.slice(0, Math.max(0, all.indexOf(CACHE) - 1));
  const unused = old.filter((name) => held.every((lock) => lock.name !== name));
  await Promise.all(unused.map((name) => caches.delete(name)));
}

/** From the oldest. */
async function versions(): Promise<string[]> {
  return (await caches.keys()).filter((name) => name.startsWith(PREFIX));
}

export {};
