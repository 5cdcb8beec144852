// Serves the built page to the browser tests, under the policy that the manual promises it can run with.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { serve } from "./server.mjs";

/** The strict Content-Security-Policy that the manual gives. */
export function strictPolicy() {
  const manual = readFileSync(new URL("../docs/hosting.md", import.meta.url), "utf8");
  const policy = /^Content-Security-Policy:([^`]+)/m.exec(manual)?.[1];
  if (!policy) throw new Error("docs/hosting.md gives no Content-Security-Policy");
  return { "Content-Security-Policy": policy.replace(/\s+/g, " ").trim() };
}

/** Playwright's global set-up: serves dist/ on a free port, tells the workers where, and returns the tear-down. */
export default async function serveForTests() {
  const { url, close } = await serve(fileURLToPath(new URL("../dist", import.meta.url)), 0, strictPolicy());
  process.env.GLIDERPORT_URL = url;
  return close;
}
