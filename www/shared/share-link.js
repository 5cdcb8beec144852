// Share links: `#v1.` and then the engine's record, gzipped, in URL-safe base64. Every later release must open them.

const PREFIX = "#v1.";

/**
 * @param {Uint8Array} record
 * @param {string} site The page's address.
 */
export async function makeShareLink(record, site) {
  const gzipped = new Blob([/** @type {BlobPart} */ (record)]).stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(gzipped).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return site + PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * Whether the fragment of an address is a share link, of this version or any other.
 * @param {string} hash
 */
export function isShareLink(hash) {
  return /^#v\d+\./.test(hash);
}

/**
 * The record in a link, still gzipped: the engine inflates it, under its limit.
 * @param {string} hash
 */
export function recordInShareLink(hash) {
  if (!hash.startsWith(PREFIX)) throw new Error("it was made by a later release of Gliderport");
  // A sentence round a link often leaves its punctuation on the end.
  const base64 = /^[\w-]*/.exec(hash.slice(PREFIX.length))?.[0] ?? "";
  // One digit left over is less than a byte, and `atob` would refuse it. The engine says that the link is cut short.
  const whole = base64.length % 4 === 1 ? base64.slice(0, -1) : base64;
  const binary = atob(whole.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(binary, (character) => character.charCodeAt(0));
}
