// A static file server that only this computer can reach.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, resolve, sep } from "node:path";

const HOST = "127.0.0.1";
/** A page on another origin needs this to load the embed. */
const OPEN_TO_ALL = { "Access-Control-Allow-Origin": "*" };

/** @type {Record<string, string>} */
const MEDIA_TYPES = {
  ".css": "text/css; charset=utf-8",
  ".gif": "image/gif",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".json": "application/json",
  ".mjs": "text/javascript; charset=utf-8",
  ".png": "image/png",
  ".rle": "text/plain; charset=utf-8",
  ".svg": "image/svg+xml",
  ".txt": "text/plain; charset=utf-8",
  ".wasm": "application/wasm",
  ".webmanifest": "application/manifest+json",
};

/**
 * The file that a request names. Throws when the name is malformed or leads out of the folder.
 * @param {string} folder an absolute path
 * @param {string} url
 */
function fileFor(folder, url) {
  const path = decodeURIComponent(url.split("?")[0]);
  const file = join(folder, path.endsWith("/") ? `${path}index.html` : path);
  if (!file.startsWith(folder + sep)) throw new Error(`${path} is outside ${folder}`);
  return file;
}

/**
 * Serves a folder on the first free port from `port` up. Port 0 leaves the choice to the system.
 * @param {string} folder
 * @param {number} port
 * @param {Record<string, string>} headers More to send with each file.
 * @returns {Promise<{url: string, close: () => void}>}
 */
export async function serve(folder, port, headers = {}) {
  const server = createServer(async (request, response) => {
    try {
      const file = fileFor(resolve(folder), request.url ?? "/");
      const body = await readFile(file);
      const type = MEDIA_TYPES[extname(file)] ?? "application/octet-stream";
      response
        .writeHead(200, { "Content-Type": type, "Cache-Control": "no-cache", ...OPEN_TO_ALL, ...headers })
        .end(body);
    } catch {
      response.writeHead(404, { "Content-Type": MEDIA_TYPES[".txt"] }).end("Not found\n");
    }
  });
  try {
    await once(server.listen(port, HOST), "listening");
  } catch (error) {
    if (/** @type {NodeJS.ErrnoException} */ (error).code === "EADDRINUSE") return serve(folder, port + 1, headers);
    throw error;
  }
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://${HOST}:${address.port}/`, close: () => server.close().closeAllConnections() };
}
