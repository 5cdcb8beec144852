import { gzipSync } from "node:zlib";
import { expect, test } from "@playwright/test";

test("the built page has no inline script or style, and no address from the root", async ({ request }) => {
  const response = await request.get("./");
  expect(response.headers()["content-security-policy"]).toContain("default-src 'none'");
  const html = await response.text();
  expect(html).toContain('id="board"');
  expect(html).not.toMatch(/<script(?![^>]*\ssrc=)|<style|\sstyle=/);
  expect(html).not.toMatch(/\s(src|href)="\//);
});

test("the wasm module is served so that it compiles while it downloads", async ({ page }) => {
  await page.goto("./");
  const exported = await page.evaluate(async () => {
    const module = await WebAssembly.compileStreaming(fetch("gliderport_bg.wasm"));
    return WebAssembly.Module.exports(module).map(({ name }) => name);
  });
  expect(exported).toContain("memory");
});

test("all that the page fetches for its first frame is under 400 kB gzipped", async ({ page, context, request }) => {
  const addresses = new Set();
  context.on("request", (each) => addresses.add(each.url()));
  await page.goto("./");
  await expect(page.locator("#population")).toHaveAttribute("data-value", /\d/);
  let bytes = 0;
  for (const address of addresses) bytes += gzipSync(await (await request.get(address)).body()).length;
  expect([...addresses].filter((address) => address.endsWith(".wasm"))).toHaveLength(1);
  expect(bytes).toBeLessThan(400_000);
});
