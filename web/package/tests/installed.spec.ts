// The file that `npm pack` makes, installed into an empty project outside the checkout.

import { expect, test } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import type { ServerResponse } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build, preview, type Plugin, type PreviewServer } from "vite";
import { BROWSERS, freePort, type Driver } from "../../browsers/drivers";
import { nativeBench } from "../../tests/native";

const WEB = join(import.meta.dirname, "../..");
const INTERRUPTED = { ending: "AbortError", hasMove: true, keptTables: true };

let root: string;
let server: PreviewServer;
let url: string;
/** May answer a request in the server's place, and then says so. */
let meddle: ((path: string, response: ServerResponse) => unknown) | undefined;

const run = (program: string, ...args: string[]) =>
  execFileSync(program, args, { cwd: root, encoding: "utf8" });

function inNode(call: string): unknown {
  const script = `import * as it from "./checks.js"; console.log(JSON.stringify(await it.${call}))`;
  return JSON.parse(run("node", "--input-type=module", "--eval", script));
}

async function inBrowser(start: () => Promise<Driver>, use: (ask: Ask) => Promise<void>) {
  const driver = await start();
  try {
    await driver.visit(url);
    await use((call) => driver.evaluate(`checks.then((it) => it.${call})`));
  } finally {
    await driver.close();
  }
}
type Ask = (call: string) => unknown;

async function expectNativeBench(ask: Ask, rule: string, nodes: number) {
  const { positions } = nativeBench(rule, nodes);
  expect(positions).toHaveLength(8);
  const texts = JSON.stringify(positions.map(({ position }) => position));
  expect(await ask(`bench(${texts}, ${nodes})`)).toEqual(positions);
}

test.beforeAll(async () => {
  root = mkdtempSync(join(tmpdir(), "pentad-user-"));
  run("npm", "pack", "--silent", join(WEB, "package"));
  const [file = ""] = readdirSync(root);
  writeFileSync(join(root, "package.json"), '{ "type": "module" }');
  run("npm", "install", "--offline", "--no-audit", "--no-fund", `./${file}`);
  cpSync(join(import.meta.dirname, "user"), root, { recursive: true });

  await build({ root, logLevel: "error" });
  const meddler: Plugin = {
    name: "meddler",
    configurePreviewServer({ middlewares }) {
      middlewares.use((request, response, next) => {
        if (!meddle?.(request.url ?? "", response)) next();
      });
    },
  };
  const address = { host: "127.0.0.1", port: await freePort() };
  server = await preview({ root, logLevel: "error", plugins: [meddler], preview: address });
  url = server.resolvedUrls?.local[0] ?? "";
});

test.afterEach(() => (meddle = undefined));

test.afterAll(async () => {
  await server.close();
  rmSync(root, { recursive: true });
});

test("in Node.js it gives the native bench under each rule, stops, and lets the program end", async () => {
  for (const rule of ["freestyle", "renju"]) await expectNativeBench(inNode, rule, 50_000);
  for (const rule of ["standard", "caro", "caro-overline"]) {
    await expectNativeBench(inNode, rule, 2000);
  }
  expect(inNode("interrupt()")).toEqual(INTERRUPTED);
  const required = 'new (require("pentad").Position)("h8").turn';
  expect(run("node", "--input-type=commonjs", "--print", required)).toBe("white\n");
});

test("its types hold in a strict project", () => {
  const compiler = join(WEB, "node_modules/@typescript/native/bin/tsc");
  for (const module of ["nodenext", "preserve"]) {
    const options = ["--strict", "--checkJs", "--noEmit", "--target", "es2022", "--module", module];
    expect(run("node", compiler, ...options, "checks.js")).toBe("");
  }
});

for (const [name, start] of Object.entries(BROWSERS)) {
  test(`bundled, in ${name} it gives the native bench, and stops without losing its tables`, () =>
    inBrowser(start, async (ask) => {
      await expectNativeBench(ask, "renju", 5000);
      expect(await ask("interrupt()")).toEqual(INTERRUPTED);
    }));
}

test("where a page may read no blob, searches run to their end and still stop", async () => {
  const policy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
  meddle = (_, response) => void response.setHeader("Content-Security-Policy", policy);
  await inBrowser(BROWSERS.Chromium, async (ask) => {
    await expectNativeBench(ask, "freestyle", 50_000);
    expect(await ask("interrupt()")).toEqual({ ...INTERRUPTED, keptTables: false });
  });
});

test("a failed download gives its cause, and the next call tries again", () =>
  inBrowser(BROWSERS.Chromium, async (ask) => {
    const failures: [string, (response: ServerResponse) => unknown, unknown][] = [
      ["worker", (it) => it.writeHead(404).end(), [undefined, undefined]],
      ["renju", (it) => it.writeHead(503).end(), ["renju", 503]],
      ["renju", (it) => it.destroy(), ["renju", undefined]],
      ["renju", (it) => it.end("<h1>Sign in</h1>"), ["renju", undefined]],
    ];
    for (const [file, fail, cause] of failures) {
      const rule = file === "worker" ? "caro" : file;
      meddle = (path, response) => path.includes(file) && fail(response);
      expect(await ask(`attempt("${rule}")`)).toEqual(cause);
    }
    meddle = undefined;
    expect(await ask('attempt("renju")')).toBe("found");
  }));

test("each example of the manual runs", () => {
  const manual = readFileSync(join(root, "node_modules/pentad/README.md"), "utf8");
  const examples = Array.from(manual.matchAll(/```js\n(.*?)```/gs), ([, code = ""]) => code);
  expect(examples.length).toBeGreaterThan(0);
  for (const code of examples) run("node", "--input-type=module", "--eval", code);
});
