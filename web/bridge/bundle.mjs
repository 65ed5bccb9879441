// Bundles the bridge into the one script that the page loads.

import { build } from "esbuild";

/** CodeMirror's commands import a parser library that ours never use, and it does not say that it can be left out. */
const dropUnusedLezer = {
  name: "drop-unused-lezer",
  setup(bundler) {
    bundler.onResolve({ filter: /^@lezer\// }, async ({ path, kind, resolveDir, pluginData }) => {
      if (pluginData) return undefined;
      const found = await bundler.resolve(path, { kind, resolveDir, pluginData: true });
      return { path: found.path, sideEffects: false };
    });
  },
};

await build({
  entryPoints: ["web/bridge/index.ts"],
  outfile: "web/generated/bridge.js",
  bundle: true,
  minify: true,
  format: "iife",
  globalName: "bridge",
  target: "es2022",
  logLevel: "warning",
  plugins: [dropUnusedLezer],
});
