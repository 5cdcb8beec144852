import { fileURLToPath } from "node:url";
import { serve } from "./server.mjs";

/** Playwright's global set-up: serves dist/ on a free port, tells the workers where, and returns the tear-down. */
export default async function serveForTests() {
  const { url, close } = await serve(fileURLToPath(new URL("../dist", import.meta.url)), 0);
  process.env.GLIDERPORT_URL = url;
  return close;
}
