import { defineConfig } from "@playwright/test";
import packageTests from "../package/playwright.config";

export default defineConfig({
  ...packageTests,
  testDir: ".",
  outputDir: "../test-results/browsers",
  expect: { timeout: 120_000 },
});
