// Whether this browser can run Gliderport. docs/browsers.md says which feature sets each minimum version.

// A module whose one function, `(i32.const 0) (i8x16.splat)`, returns a 128-bit vector.
const SIMD_PROBE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11,
];

/** A browser without module workers never reads the `type` option. Throwing from its getter keeps a worker from starting. */
function hasModuleWorkers() {
  const optionWasRead = new Error();
  try {
    new Worker("data:,", {
      /** @returns {never} */
      get type() {
        throw optionWasRead;
      },
    }).terminate();
    return false;
  } catch (error) {
    return error === optionWasRead;
  }
}

/** @type {Record<string, () => boolean>} A browser that has these has all else that is required. */
const REQUIRED_FEATURES = {
  "WebAssembly with SIMD": () => typeof WebAssembly === "object" && WebAssembly.validate(new Uint8Array(SIMD_PROBE)),
  "module workers": hasModuleWorkers,
  "compression streams": () => typeof CompressionStream === "function",
  "the CSS unit dvh": () => CSS.supports("height", "1dvh"),
};

/** @returns {string | undefined} what to tell the user, if it cannot */
export function whyUnsupported() {
  const lacking = Object.keys(REQUIRED_FEATURES).find((feature) => !REQUIRED_FEATURES[feature]());
  if (!lacking) return undefined;
  return (
    `Gliderport needs ${lacking}, which this browser lacks or has turned off. ` +
    "It runs in Safari 16.4, Firefox 114, Chrome 108 and Edge 108, and in later versions."
  );
}
