import { cpSync, readFileSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import type { IncomingMessage } from "node:http";
import { join } from "node:path";
import { preview } from "vite";
import { PROJECT, expect, test as base, type Pentad } from "./pentad";
import { compressedSize } from "./requests";

interface Site {
  folder: string;
  url?: string;
  /** The files that have been asked for, by the page or by its service worker. */
  served: Set<string>;
  close: () => Promise<void>;
}

/** Each test has a copy of the site to itself, which it can change and take down. */
const test = base.extend<{ site: Site }>({
  site: async ({ browserName }, use, info) => {
    const folder = info.outputPath(browserName);
    cpSync(join(PROJECT, "web/dist"), folder, { recursive: true });
    const server = await preview({
      configFile: false,
      appType: "mpa",
      build: { outDir: folder },
      preview: { port: 0 },
    });
    const served = new Set<string>();
    server.httpServer.prependListener("request", ({ url = "" }: IncomingMessage) => {
      served.add(/^\/([^?]+)/.exec(url)?.[1] ?? "index.html");
    });
    await use({ folder, served, url: server.resolvedUrls?.local[0], close: () => server.close() });
    await server.close();
  },
  baseURL: ({ site }, use) => use(site.url),
});
test.use({ serviceWorkers: "allow" });

/** Replaces the site by a build in which each file that is named by its contents has a new name. */
function publishAnew(folder: string): void {
  const assets = readdirSync(join(folder, "assets"));
  for (const name of assets)
    renameSync(join(folder, "assets", name), join(folder, "assets", `new-${name}`));
  for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" })) {
    if (!/\.(html|js|css)$/.test(name)) continue;
    const text = readFileSync(join(folder, name), "utf8")
      .replace("<title>Pentad", "<title>New Pentad")
      .replace(/\w+(","url":"index\.html")/, "new$1");
    writeFileSync(
      join(folder, name),
      assets.reduce((all, it) => all.replaceAll(it, `new-${it}`), text),
    );
  }
}

const installed = ({ page }: Pentad) =>
  page.waitForFunction(() => navigator.serviceWorker.controller);

const kept = ({ page }: Pentad, file: string) =>
  expect.poll(() => page.evaluate(async (it) => !!(await caches.match(it)), file)).toBe(true);

test("a first visit loads under 2 MB, with one module and its own rule's weights", async ({
  pentad,
  site,
}) => {
  await pentad.visit("rule=renju&moves=h8");
  await expect(pentad.lines.first()).toBeVisible();
  await kept(pentad, "weights/renju.toml");
  const files = [...site.served];
  expect(files.filter((it) => it.endsWith(".toml"))).toEqual(["weights/renju.toml"]);
  expect(files.filter((it) => it.endsWith(".wasm"))).toHaveLength(1);
  expect(compressedSize(site.served)).toBeLessThan(2e6);
});

test("it works offline after one visit, at any address of its own", async ({
  pentad,
  page,
  site,
}) => {
  await pentad.visit();
  await installed(pentad);
  await pentad.stored();
  await kept(pentad, "weights/freestyle.toml");
  await site.close();
  await page.goto("./?ref=x");
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
  await pentad.press("h8");
  await expect(pentad.stones).toHaveCount(2);
  await pentad.newGame({ Rule: "Renju" }, "White");
  await expect(pentad.alert).toContainText("The weights for Renju could not be downloaded.");
});

test.describe(() => {
  test.use({ locale: "ja" });

  test("the language and the rule of a first visit are kept for use offline", async ({
    pentad,
    page,
    site,
  }) => {
    await pentad.visit("rule=renju&moves=h8");
    for (const file of ["languages/ja.js", "weights/renju.toml"]) await kept(pentad, file);
    await site.close();
    await pentad.reload();
    await expect(page.getByRole("list", { name: "候補手" }).getByRole("listitem")).toHaveCount(3);
  });
});

test("a new build is offered, and the old one works until it is taken", async ({
  pentad,
  page,
  site,
}) => {
  await pentad.visit();
  await installed(pentad);
  publishAnew(site.folder);
  await pentad.reload();
  await pentad.sees("A new version of Pentad is ready.");
  await pentad.newGame({ Rule: "Renju" }, "White");
  await expect(pentad.stones).toHaveCount(1);
  await expect(page).toHaveTitle("Pentad");
  await pentad.click("Update");
  await expect(page).toHaveTitle("New Pentad");
  await pentad.press("a1");
  await expect(pentad.stones).toHaveCount(3);
});
