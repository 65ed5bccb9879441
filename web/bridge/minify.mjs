// Minifies the script that wasm-bindgen wrote for the page, before Trunk publishes the site.

import { build } from "esbuild";

const site = process.env.TRUNK_STAGING_DIR;
await build({
  entryPoints: [`${site}/page-*.js`],
  outdir: site,
  allowOverwrite: true,
  minify: true,
});
