// Where the package's files are. A bundler finds them by this very form, so each is spelt out.

import { hasRelaxedSimd } from "./simd.js";

export function moduleUrl(): URL {
  return hasRelaxedSimd()
    ? new URL("../generated/relaxed/pentad_bg.wasm", import.meta.url)
    : new URL("../generated/pentad_bg.wasm", import.meta.url);
}

export function weightsUrl(rule: string): URL {
  switch (rule) {
    case "standard":
      return new URL("../weights/standard.toml", import.meta.url);
    case "renju":
      return new URL("../weights/renju.toml", import.meta.url);
    case "caro":
    case "caro-overline":
      return new URL("../weights/caro.toml", import.meta.url);
    default:
      return new URL("../weights/freestyle.toml", import.meta.url);
  }
}
