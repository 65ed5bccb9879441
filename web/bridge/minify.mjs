// Minifies the scripts that wasm-bindgen wrote, before Trunk publishes the site.

import { build } from "esbuild";

const site = process.env.TRUNK_STAGING_DIR;
await build({
  entryPoints: [`${site}/*page*.js`, `${site}/*_worker.js`],
  outdir: site,
  allowOverwrite: true,
  minify: true,
});
