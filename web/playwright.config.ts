import { defineConfig } from "@playwright/test";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

// Under a sub-path and with no special headers, as on any static host.
const [PORT, BASE] = [Number(process.env.PENTAD_TEST_PORT ?? 4183), "/games/pentad/"];

/** The system's Chromium if it has one, and else Playwright's own. */
const executablePath = (process.env.PATH ?? "")
  .split(delimiter)
  .map((folder) => join(folder, "chromium"))
  .find((file) => existsSync(file));

export default defineConfig({
  testDir: "tests",
  forbidOnly: true,
  workers: 2,
  fullyParallel: true,
  reporter: "list",
  // Nothing waits for a fixed time, so these are met only when a test fails.
  timeout: 180_000,
  expect: { timeout: 45_000 },
  use: {
    baseURL: `http://localhost:${PORT}${BASE}`,
    launchOptions: { executablePath, args: ["--disable-gpu"] },
    reducedMotion: "reduce",
    serviceWorkers: "block",
    screenshot: "only-on-failure",
  },
  projects: [
    { name: "desktop", grepInvert: /@phone/, use: { viewport: { width: 1280, height: 800 } } },
    {
      name: "phone",
      grep: /@phone|@both/,
      use: { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true },
    },
  ],
  webServer: {
    command: `vite preview --base ${BASE} --port ${PORT} --strictPort`,
    cwd: import.meta.dirname,
    port: PORT,
  },
});
