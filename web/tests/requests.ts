import type { BrowserContext, Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { PROJECT } from "./pentad";

/** The files of the site that are asked for from now on. */
export function watchRequests(context: BrowserContext): Set<string> {
  const files = new Set<string>();
  context.on("request", (request) => {
    const file = /^http.*\/pentad\/([^#]*)/.exec(request.url())?.[1];
    if (file !== undefined) files.add(file || "index.html");
  });
  return files;
}

export function compressedSize(files: Set<string>): number {
  const size = (file: string) => gzipSync(readFileSync(join(PROJECT, "web/dist", file))).length;
  return [...files].reduce((sum, file) => sum + size(file), 0);
}

/** As in a browser that lacks it, so that the page asks for the plain module. */
export async function hideRelaxedSimd(page: Page): Promise<void> {
  await page.addInitScript(() => (WebAssembly.validate = () => false));
}
