import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "tests",
  outputDir: "../test-results/package",
  forbidOnly: true,
  workers: 1,
  reporter: "list",
  // Nothing waits for a fixed time, so these are met only when a test fails.
  timeout: 300_000,
  expect: { timeout: 60_000 },
});
