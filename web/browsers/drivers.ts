// The three browser engines behind one small interface. Playwright drives only its own builds of
// Firefox and WebKit, so the system's are driven by WebDriver.

import { chromium, expect } from "@playwright/test";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import puppeteer from "puppeteer-core";

export interface Driver {
  visit(url: string): Promise<unknown>;
  /** The value of an expression in the page, once it has settled. */
  evaluate(expression: string): Promise<unknown>;
  click(x: number, y: number): Promise<unknown>;
  close(): Promise<unknown>;
}

const WINDOW = { width: 1280, height: 900 };
/** A test's own limit comes first. */
const TIMEOUT = 600_000;

function findProgram(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const files = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  return files.find((file) => existsSync(file));
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

async function startChromium(): Promise<Driver> {
  const executablePath = findProgram("chromium");
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });
  const page = await browser.newPage({ viewport: WINDOW });
  return {
    visit: (url) => page.goto(url),
    evaluate: (expression) => page.evaluate(expression),
    click: (x, y) => page.mouse.click(x, y),
    close: () => browser.close(),
  };
}

async function startFirefox(): Promise<Driver> {
  const executablePath = findProgram("firefox-esr", "firefox");
  if (!executablePath) throw new Error("Firefox is not installed; Debian has it as firefox-esr");
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath,
    defaultViewport: WINDOW,
    extraPrefsFirefox: { "intl.accept_languages": "en" },
    timeout: TIMEOUT,
    protocolTimeout: TIMEOUT,
  });
  const page = await browser.newPage();
  return {
    visit: (url) => page.goto(url, { timeout: TIMEOUT }),
    evaluate: (expression) => page.evaluate(expression),
    click: (x, y) => page.mouse.click(x, y),
    close: () => browser.close(),
  };
}

async function startWebKit(): Promise<Driver> {
  if (!findProgram("WebKitWebDriver") || !findProgram("xvfb-run")) {
    throw new Error("WebKit needs Debian's webkit2gtk-driver, xvfb and xauth");
  }
  const [port, home] = [await freePort(), mkdtempSync(join(tmpdir(), "pentad-webkit-"))];
  const server = spawn("xvfb-run", ["--auto-servernum", "WebKitWebDriver", `--port=${port}`], {
    env: {
      PATH: process.env.PATH,
      HOME: home,
      TMPDIR: home,
      LANG: "en_US.UTF-8",
      WEBKIT_DISABLE_COMPOSITING_MODE: "1",
    },
    stdio: "ignore",
    // In a group of its own, so that the display and the browser end with it.
    detached: true,
  });
  const exit = once(server, "exit");
  const end = async () => {
    if (server.pid && server.exitCode === null) process.kill(-server.pid);
    await exit;
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  };
  const send = async (path: string, body?: object) => {
    const request = body && { method: "POST", body: JSON.stringify(body) };
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, request);
    const { value } = (await response.json()) as { value: unknown };
    if (!response.ok) throw new Error(`WebKit: ${JSON.stringify(value)}`);
    return value;
  };

  try {
    await expect(() => send("status")).toPass({ timeout: 90_000 });
    const capabilities = { alwaysMatch: { timeouts: { script: TIMEOUT } } };
    const { sessionId } = (await send("session", { capabilities })) as { sessionId: string };
    const command = (name: string, body: object) => send(`session/${sessionId}/${name}`, body);
    await command("window/rect", WINDOW);
    return {
      visit: (url) => command("url", { url }),
      evaluate: (expression) =>
        command("execute/sync", { script: `return ${expression}`, args: [] }),
      click(x, y) {
        const actions = [
          { type: "pointerMove", x: Math.round(x), y: Math.round(y) },
          { type: "pointerDown", button: 0 },
          { type: "pointerUp", button: 0 },
        ];
        return command("actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
      },
      close: end,
    };
  } catch (error) {
    await end();
    throw error;
  }
}

export const BROWSERS = { Chromium: startChromium, Firefox: startFirefox, WebKit: startWebKit };
