import { expect, test } from "@playwright/test";

test("the built page has no inline script or style, and no address from the root", async ({ request }) => {
  const html = await (await request.get("./")).text();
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
