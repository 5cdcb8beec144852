import { gzipSync } from "node:zlib";
import { expect, test } from "@playwright/test";
import { GLIDER, Life } from "./life.js";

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
  context.on("requestfinished", (each) => addresses.add(each.url()));
  // The first frame must come without this, which the worker asks for a moment later.
  await context.route("**/engine-rest-*", (route) => route.abort());
  await page.goto("./");
  await expect(page.locator("#population")).toHaveAttribute("data-value", /\d/);
  let bytes = 0;
  for (const address of addresses) bytes += gzipSync(await (await request.get(address)).body()).length;
  expect([...addresses].filter((address) => address.endsWith(".wasm"))).toHaveLength(1);
  expect(bytes).toBeLessThan(400_000);
});

test("Life is played and saved without the rest of the engine, which comes when it is needed", async ({
  page,
  context,
}) => {
  await context.route("**/engine-rest-*", (route) => route.abort());
  const life = new Life(page, false);
  await life.open();
  await life.press("Clear");
  await life.drag(life.at(0, -1), life.at(0, 1));
  await life.tap(life.at(1, -1));
  await life.tap(life.at(-1, 0));
  // At the top speed the R-pentomino is handed to HashLife, and is seen to settle.
  for (let notch = 0; notch < 25; notch++) await life.keys("+");
  await life.press("Autoplay");
  await expect(page.locator("#fate")).toContainText("Settled at generation 1,103");
  await life.press("Autoplay");
  await life.saved();
  await expect(page.locator("#toast")).toBeHidden();

  await life.drop("glider.rle", GLIDER);
  await expect(page.locator("#toast")).toContainText("a part of the engine did not load");
  await life.shows({ population: 116 });
  await context.unroute("**/engine-rest-*");
  await life.drop("glider.rle", GLIDER);
  await life.shows({ population: 5 });
});

test("a panel that could not fetch the rest of the engine is whole at its next opening", async ({ page, context }) => {
  const life = new Life(page, false);
  await context.route("**/engine-rest-*", (route) => route.abort());
  await life.open();
  await life.press("Menu", "Open and save");
  await expect(page.locator("#toast")).toContainText("a part of the engine did not load");
  await context.unroute("**/engine-rest-*");
  await life.press("Open and save");
  await expect(page.locator("#format option").first()).toHaveText("RLE (.rle)");
});
