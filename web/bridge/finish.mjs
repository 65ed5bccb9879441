// Trunk's last step before it publishes the site.

import { build } from "esbuild";
import { stamp } from "./stamp.mjs";

const site = process.env.TRUNK_STAGING_DIR;
// Trunk's own minifier leaves the scripts that wasm-bindgen wrote as they are.
await build({
  entryPoints: [`${site}/*page*.js`, `${site}/*_worker.js`],
  outdir: site,
  allowOverwrite: true,
  minify: true,
});
await stamp(site);
