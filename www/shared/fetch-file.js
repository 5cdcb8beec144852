// Downloads a pattern from an address that the user gave.

/** The engine refuses a larger file. */
export const MAX_FILE_BYTES = 256 * 2 ** 20;
/** A server that sends nothing for this many seconds is taken to be down. */
const SILENCE_LIMIT_S = 15;
/** A download may take this many seconds in all, so that a server that trickles cannot hold it for ever. */
const TOTAL_LIMIT_S = 120;

/**
 * Downloads from a web server, and from nowhere else. Fails with a message for the user.
 * @param {string} address
 * @param {AbortController} controller Aborting it fails the download with that reason.
 */
export async function fetchFile(address, controller) {
  const url = new URL(address, document.baseURI);
  if (!/^https?:$/.test(url.protocol)) throw new Error("the address must start with https: or http:");
  return fetchBlob(url, controller);
}

/**
 * Downloads from any address that `fetch` takes, `data:` and `blob:` among them. Fails with a message for the user.
 * @param {URL} url
 * @param {AbortController} controller Aborting it fails the download with that reason.
 * @returns {Promise<Blob>}
 */
export async function fetchBlob(url, controller) {
  /** @type {(seconds: number, cause: string) => ReturnType<typeof setTimeout>} */
  const abortAfter = (seconds, cause) =>
    setTimeout(() => controller.abort(new Error(`${cause} ${seconds} seconds`)), 1000 * seconds);
  const startSilenceTimer = () => abortAfter(SILENCE_LIMIT_S, "the server sent nothing for");
  const totalTimer = abortAfter(TOTAL_LIMIT_S, "the download took more than");
  let silenceTimer = startSilenceTimer();
  try {
    // The page's own site gets its cookies and the referrer, as a file behind a login needs. No other site gets either.
    const response = await fetch(url, { signal: controller.signal, referrerPolicy: "same-origin" });
    if (!response.ok || !response.body)
      throw new Error(`the server answered ${response.status} ${response.statusText}`);
    const reader = response.body.getReader();
    const parts = [];
    let size = 0;
    while (size <= MAX_FILE_BYTES) {
      const { value } = await reader.read();
      if (!value) return new Blob(parts);
      clearTimeout(silenceTimer);
      silenceTimer = startSilenceTimer();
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
    clearTimeout(totalTimer);
    clearTimeout(silenceTimer);
    controller.abort();
  }
}
