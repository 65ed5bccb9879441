// Makes a built site one version, and writes the service worker that stores it.

import { createHash } from "node:crypto";
import { readdir, readFile, rename, stat, writeFile } from "node:fs/promises";
import { join, sep } from "node:path";
import { build } from "esbuild";

/** Trunk puts no hash in the names of these, so a page could be given another version's. */
const LOADED_LATER = /^(core|whole)_/;
/** The page that `trunk serve` builds reloads itself, and must never be a stored one. */
const LIVE_RELOAD = ".well-known/trunk/ws";

/** @param {string} site */
export async function stamp(site) {
  const digest = createHash("sha256").update(JSON.stringify(await hashes(site)));
  const version = digest.digest("hex").slice(0, 12);
  for (const name of (await readdir(site)).filter((name) => LOADED_LATER.test(name))) {
    await rename(join(site, name), join(site, `${version}.${name}`));
  }
  const page = await readFile(join(site, "index.html"), "utf8");
  await writeFile(join(site, "index.html"), page.replace("SITE_VERSION", version));

  const outfile = join(site, "sw.js");
  if (page.includes(LIVE_RELOAD)) return writeFile(outfile, "registration.unregister();");
  await build({
    entryPoints: [join(import.meta.dirname, "../offline/sw.ts")],
    outfile,
    bundle: true,
    minify: true,
    define: { VERSION: JSON.stringify(version), FILES: JSON.stringify(await hashes(site)) },
  });
}

/** Each file's path, and its hash as `fetch` takes it for `integrity`. @param {string} site */
async function hashes(site) {
  const found = [];
  for (const path of (await readdir(site, { recursive: true })).sort()) {
    if ((await stat(join(site, path))).isDirectory()) continue;
    const hash = createHash("sha256").update(await readFile(join(site, path)));
    found.push([path.replaceAll(sep, "/"), `sha256-${hash.digest("base64")}`]);
  }
  return Object.fromEntries(found);
}
