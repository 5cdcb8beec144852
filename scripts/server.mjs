// A static file server that only this computer can reach.

import { once } from "node:events";
import { createServer } from "node:http";
import { requirePackage } from "./npm-packages.mjs";

const HOST = "127.0.0.1";
/** A page on another origin needs this header to load the embed. */
const OPEN_TO_ALL = { "Access-Control-Allow-Origin": "*" };

/**
 * Serves a folder on the first free port from `port` up. Port 0 leaves the choice to the system.
 * @param {string} folder
 * @param {number} port
 * @param {Record<string, string>} headers More to send with each file.
 * @returns {Promise<{url: string, close: () => void}>}
 */
export async function serve(folder, port, headers = {}) {
  /** @type {typeof import("../www/node_modules/sirv/index.js")} */
  const sirv = requirePackage("sirv");
  const extraHeaders = new Headers({ ...OPEN_TO_ALL, ...headers });
  // With `dev`, each request reads the folder anew, so a rebuild is served at once.
  const server = createServer(sirv(folder, { dev: true, setHeaders: (response) => response.setHeaders(extraHeaders) }));
  try {
    await once(server.listen(port, HOST), "listening");
  } catch (error) {
    if (/** @type {NodeJS.ErrnoException} */ (error).code === "EADDRINUSE") return serve(folder, port + 1, headers);
    throw error;
  }
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://${HOST}:${address.port}/`, close: () => server.close().closeAllConnections() };
}
