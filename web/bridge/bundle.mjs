// Bundles the bridge into the one script that the page loads, and the element into that of course pages.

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

const common = { bundle: true, minify: true, target: "es2022", logLevel: "warning" };

await build({
  ...common,
  entryPoints: ["web/bridge/index.ts"],
  outfile: "web/generated/bridge.js",
  globalName: "bridge",
  plugins: [dropUnusedLezer],
});
await build({
  ...common,
  entryPoints: ["web/embedding/element.ts"],
  outfile: "web/generated/parse-scope.js",
});
