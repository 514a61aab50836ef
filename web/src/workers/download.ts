// What the workers need from the site: the library, and the weights of each rule.

import caro from "../../../weights/caro.toml?url";
import freestyle from "../../../weights/freestyle.toml?url";
import renju from "../../../weights/renju.toml?url";
import standard from "../../../weights/standard.toml?url";
import plainLibrary from "../../generated/pentad_bg.wasm?url";
import relaxedLibrary from "../../generated/relaxed/pentad_bg.wasm?url";
import { notify } from "../state/notices";

const WEIGHTS: Record<string, string> = { standard, renju, caro, "caro-overline": caro };

async function download(url: string): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} could not be loaded (status ${response.status})`);
  return new Uint8Array(await response.arrayBuffer());
}

/** A module of one function, which applies `i16x8.relaxed_q15mulr_s` to its argument. */
const RELAXED_SIMD_PROBE = Uint8Array.from(
  "\0asm\x01\0\0\0\x01\x06\x01\x60\x01\x7b\x01\x7b\x03\x02\x01\0\x0a\x0b\x01\x09\0\x20\0\x20\0\xfd\x91\x02\x0b",
  (byte) => byte.charCodeAt(0),
);

async function compile(): Promise<WebAssembly.Module> {
  const url = WebAssembly.validate(RELAXED_SIMD_PROBE) ? relaxedLibrary : plainLibrary;
  return WebAssembly.compile(await download(url));
}

/** Compiled once, for all workers. */
export const library = compile();

const downloads = new Map<string, Promise<Uint8Array>>();

/** Freestyle's are always kept for use offline, and stand in for any that cannot be had. */
export function weightsOf(rule: string): Promise<Uint8Array> {
  const url = WEIGHTS[rule] ?? freestyle;
  const weights =
    downloads.get(url) ??
    download(url).catch((error: unknown) => {
      if (url === freestyle) {
        downloads.delete(url);
        throw error;
      }
      addEventListener("online", () => downloads.delete(url), { once: true });
      notify(`The ${rule} weights could not be loaded. Pentad uses freestyle's, and is weaker.`);
      return weightsOf("freestyle");
    });
  downloads.set(url, weights);
  return weights;
}

// On a first visit the service worker starts late, and can keep only what it sees requested.
if ("serviceWorker" in navigator) {
  navigator.serviceWorker.addEventListener("controllerchange", () => {
    void Promise.allSettled([...downloads.keys()].map(download));
  });
}
