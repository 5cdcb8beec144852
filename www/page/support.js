// Whether this browser can run the engine.

// A module whose one function, `(i32.const 0) (i8x16.splat)`, returns a 128-bit vector.
const SIMD_PROBE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11,
];

/** @returns {string | undefined} what to tell the user, if it cannot */
export function whyUnsupported() {
  if (typeof WebAssembly === "object" && WebAssembly.validate(new Uint8Array(SIMD_PROBE))) return undefined;
  return (
    "Gliderport needs WebAssembly with SIMD, which this browser lacks or has turned off. " +
    "It runs in current versions of Chrome, Edge, Firefox and Safari."
  );
}
