/** A module of one function, which applies `i16x8.relaxed_q15mulr_s` to its argument. */
const RELAXED_SIMD_PROBE = Uint8Array.from(
  "\0asm\x01\0\0\0\x01\x06\x01\x60\x01\x7b\x01\x7b\x03\x02\x01\0\x0a\x0b\x01\x09\0\x20\0\x20\0\xfd\x91\x02\x0b",
  (byte) => byte.charCodeAt(0),
);

export const hasRelaxedSimd = () => WebAssembly.validate(RELAXED_SIMD_PROBE);
