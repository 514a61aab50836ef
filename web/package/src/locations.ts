// Where the package's files are. A bundler finds them by this very form, so each is spelt out.

/** A module of one function, which applies `i16x8.relaxed_q15mulr_s` to its argument. */
const RELAXED_SIMD_PROBE = Uint8Array.from(
  "\0asm\x01\0\0\0\x01\x06\x01\x60\x01\x7b\x01\x7b\x03\x02\x01\0\x0a\x0b\x01\x09\0\x20\0\x20\0\xfd\x91\x02\x0b",
  (byte) => byte.charCodeAt(0),
);

export function moduleUrl(): URL {
  return WebAssembly.validate(RELAXED_SIMD_PROBE)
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
