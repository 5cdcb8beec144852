// Downloads a pattern from an address that the user gave.

/** The engine refuses a larger file. */
export const MAX_BYTES = 256 * 2 ** 20;
/** A server that is silent for this many seconds, or takes the longer time in all, is given up on. */
const SECONDS = { silent: 15, inAll: 120 };

/**
 * Fails with a message for the user.
 * @param {string} address
 * @param {AbortController} controller Aborting it fails the download with that reason.
 * @returns {Promise<Blob>}
 */
export async function fetchFile(address, controller = new AbortController()) {
  const url = new URL(address, document.baseURI);
  if (!/^https?:$/.test(url.protocol)) throw new Error("the address must start with https: or http:");
  const giveUp = (/** @type {string} */ why, /** @type {number} */ seconds) =>
    setTimeout(() => controller.abort(new Error(`${why} ${seconds} seconds`)), 1000 * seconds);
  const watchSilence = () => giveUp("the server sent nothing for", SECONDS.silent);
  const overall = giveUp("the download took more than", SECONDS.inAll);
  let silence = watchSilence();
  try {
    const response = await fetch(url, {
      signal: controller.signal,
      credentials: "omit",
      referrerPolicy: "no-referrer",
    });
    if (!response.ok || !response.body)
      throw new Error(`the server answered ${response.status} ${response.statusText}`);
    const reader = response.body.getReader();
    const parts = [];
    for (let size = 0; size <= MAX_BYTES; ) {
      const { value } = await reader.read();
      if (!value) return new Blob(parts);
      clearTimeout(silence);
      silence = watchSilence();
      parts.push(value);
      size += value.length;
    }
    throw new Error("the file is over the limit of 256 MiB");
  } catch (error) {
    if (controller.signal.aborted) throw controller.signal.reason;
    // Browsers hide the reason for a failed request from scripts.
    if (error instanceof TypeError)
      throw new Error("the server cannot be reached, or does not let other sites read the file");
    throw error;
  } finally {
    clearTimeout(overall);
    clearTimeout(silence);
    controller.abort();
  }
}
