import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const onPath = () => execSync("command -v chromium chromium-browser google-chrome; true");

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  forbidOnly: true,
  reporter: "list",
  // Generous, since no test is about speed and machines are shared.
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: {
    // Tests route and count requests, which a service worker would answer first.
    serviceWorkers: "block",
    viewport: { width: 1366, height: 768 },
    launchOptions: { executablePath: process.env.CHROMIUM || String(onPath()).split("\n")[0] },
  },
});
