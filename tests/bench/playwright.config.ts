import { defineConfig } from "@playwright/test";
import browserTests from "../../playwright.config";

export default defineConfig(browserTests, {
  testDir: ".",
  testMatch: "*.bench.ts",
  outputDir: "../../test-results/bench",
  fullyParallel: false,
  workers: 1,
  timeout: 600_000,
});
