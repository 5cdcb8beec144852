import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { test as base, expect } from "@playwright/test";
import { strictPolicy } from "../../scripts/serve-for-tests.mjs";
import { serve } from "../../scripts/server.mjs";
import { GLIDER, Life } from "./life.js";
import { comeBack, hearsOfRelease, NEWS } from "./releases.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
/** A worker that imports the module it is asked for. */
const PROBE = "onmessage = ({ data }) => import(data).then((m) => m.default, () => 'failed').then(postMessage);";

/** A server of the test's own. Any uncaught error, or error or warning in a console, fails the test. */
const test = base.extend({
  site: async ({ context }, use, info) => {
    const folder = info.outputPath("site");
    mkdirSync(folder, { recursive: true });
    const noise = [];
    context.on("weberror", (error) => noise.push(error.error().message));
    context.on("console", (message) => {
      const loud = message.page() && ["error", "warning"].includes(message.type());
      if (loud && !/^Failed to load resource/.test(message.text())) noise.push(message.text());
    });
    // Below the ports that the system hands out, so that it is still free when a test starts the server again.
    const server = await serve(folder, 21_000 + 100 * info.parallelIndex, strictPolicy());
    await use({ ...server, folder, publish: (name, path = "") => publish(join(folder, path), name) });
    server.close();
    expect(noise).toEqual([]);
  },
});

test.use({ serviceWorkers: "allow" });

/** Replaces the folder with dist/ and some modules that export the release's name. Returns the release's id. */
function publish(folder, name) {
  // The server may be opening a file, so the release is made aside and the folder is missing only for a moment.
  const staging = test.info().outputPath("staging");
  cpSync(join(ROOT, "dist"), staging, { recursive: true });
  for (const file of ["lazy.js", `only ${name}.js`]) writeFileSync(join(staging, file), `export default "${name}";`);
  writeFileSync(join(staging, "probe.js"), PROBE);
  execFileSync(process.execPath, [join(ROOT, "scripts/release.mjs"), staging]);
  mkdirSync(dirname(folder), { recursive: true });
  rmSync(folder, { recursive: true, force: true });
  renameSync(staging, folder);
  return readFileSync(join(folder, "index.html"), "utf8").match(/name="release" content="(\w+)"/)[1];
}

/** Opens the page, and waits until its own service worker has answered it. */
async function visit(page, url) {
  await new Life(page).open(url);
  const isOurs = () => navigator.serviceWorker.controller?.scriptURL === new URL("service-worker.js", location).href;
  await page.waitForFunction(isOurs);
  await page.evaluate(async () => {
    const answer = new Promise((resolve) => navigator.serviceWorker.addEventListener("message", resolve));
    dispatchEvent(new Event("focus"));
    await answer;
  });
  return page;
}

const running = (page) => page.locator('meta[name="release"]').getAttribute("content");
const imported = (page, file = "lazy.js") => page.evaluate(async (file) => (await import(`./${file}`)).default, file);
const cacheNames = (page) => page.evaluate(() => caches.keys());
const stored = async (page) => (await cacheNames(page)).flatMap((name) => name.match(/\w{16}$/) ?? []).sort();

/** What the tab's worker of this name imports. The first call starts the worker. */
function importedByWorker(page, name, file = "lazy.js") {
  const ask = ([name, file]) => {
    window[name] ??= new Worker("probe.js", { type: "module" });
    window[name].postMessage(`./${file}`);
    return new Promise((resolve) => window[name].addEventListener("message", ({ data }) => resolve(data)));
  };
  return page.evaluate(ask, [name, file]);
}

test("Chromium finds the page installable from a sub-path", async ({ site, playwright, launchOptions }, info) => {
  site.publish("one", "a/b");
  // Nothing installs in a private window, which is what an ordinary context is.
  const context = await playwright.chromium.launchPersistentContext(info.outputPath("profile"), launchOptions);
  const page = await context.newPage();
  const session = await context.newCDPSession(page);
  const obstacles = async () => (await session.send("Page.getInstallabilityErrors")).installabilityErrors;
  await page.goto(`${site.url}a/b/icon.svg`);
  expect(await obstacles()).not.toEqual([]);
  await visit(page, `${site.url}a/b/`);
  expect(await obstacles()).toEqual([]);
  const { errors, manifest } = await session.send("Page.getAppManifest");
  expect([errors, manifest.startUrl]).toEqual([[], `${site.url}a/b/`]);
  await context.close();
});

test("after one visit the page works without its server, with any query", async ({ site, page }) => {
  site.publish("one", "a b");
  await visit(page, `${site.url}a b/`);
  await expect(page.getByText(NEWS)).toHaveCount(0);
  site.close();
  expect(await imported(page)).toBe("one");
  const life = new Life(page);
  for (const query of ["?pattern=glider", "?url=gone.rle", `index.html?rle=${GLIDER}`, `?rle=${GLIDER}`]) {
    await life.open(`${site.url}a b/${query}`);
  }
  await life.press("Next generation");
  await life.shows({ generation: 1, population: 5 });
  expect(await page.evaluate(() => caches.match("gliderport.d.ts"))).toBeUndefined();
});

test("what is loaded late works offline too, though it was never used before", async ({ site, page }) => {
  site.publish("one");
  await visit(page, site.url);
  site.close();
  const life = new Life(page);
  await life.open(`${site.url}?pattern=WireWorld diodes`);
  await life.press("Next generation", "Menu");
  await life.shows({ generation: 1 });
  const panels = await page.locator("#menu [data-opens]").allTextContents();
  await life.press("Close");
  for (const name of panels.map((text) => text.trim())) {
    await life.pressAnywhere(name);
    await expect(page.getByRole("dialog", { name })).toBeVisible();
    await life.press("Close");
  }

  await life.open(`${site.url}?pattern=glider`);
  await life.panel("Identify and count");
  await life.press("Identify");
  await expect(page.locator("#finding")).toContainText("c/4");
  await life.panel("Save a picture");
  await Promise.all([page.waitForEvent("download"), life.press("Save GIF")]);
  await life.panel("Population graph");
  await expect(page.locator("#plot canvas")).toBeVisible();
  await life.press("Share");
  await expect(page.locator("#qr > *")).toBeVisible();
  await life.panel("Discover");
  await life.press("Start");
  await expect(page.locator("#discover-list li").first()).toBeVisible();
  await life.press("Stop");
  await life.open(`${site.url}?lesson=neighbours`);
  await life.press("Check");
  await expect(page.locator("#lesson-news")).toContainText("Not yet.");
});

test("a reload brings a new release, while another tab keeps all of its own", async ({ site, page, context }) => {
  const one = site.publish("one");
  const old = await visit(await context.newPage(), site.url);
  expect(await importedByWorker(old, "early", "only one.js")).toBe("one");
  await visit(page, site.url);
  const two = site.publish("two");
  await hearsOfRelease(page);
  await visit(page, site.url);
  expect([await running(page), await imported(page), await importedByWorker(page, "late")]).toEqual([
    two,
    "two",
    "two",
  ]);
  await expect(page.getByText(NEWS)).toHaveCount(0);

  const session = await context.newCDPSession(page);
  await session.send("ServiceWorker.enable");
  await session.send("ServiceWorker.stopAllWorkers");
  expect([await imported(old), await imported(old, "only one.js")]).toEqual(["one", "one"]);
  expect([await importedByWorker(old, "early"), await importedByWorker(old, "late")]).toEqual(["one", "one"]);
  expect(await stored(page)).toEqual([one, two].sort());

  await old.close();
  await expect.poll(() => comeBack(page).then(() => stored(page))).toEqual([two]);
});

for (const [fault, damage] of Object.entries({ missing: rmSync, altered: (file) => appendFileSync(file, " ") })) {
  test(`a release with one file ${fault} leaves the old one working`, async ({ site, page }) => {
    const one = site.publish("one");
    await visit(page, site.url);
    site.publish("two");
    damage(join(site.folder, "style.css"));
    const outcome = await page.evaluate(async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      if (installing) await new Promise((resolve) => installing.addEventListener("statechange", resolve));
      return installing?.state ?? "redundant";
    });
    expect(outcome).toBe("redundant");
    await visit(page, site.url);
    expect([await running(page), await imported(page), await stored(page)]).toEqual([one, "one", [one]]);
    site.publish("two");
    await hearsOfRelease(page);
  });
}

test("a release published while offline arrives when the network returns", async ({ site, page, context }) => {
  const one = site.publish("one");
  await visit(page, site.url);
  site.close();
  await context.setOffline(true);
  site.publish("two");
  await visit(page, site.url);
  expect(await running(page)).toBe(one);
  const again = await serve(site.folder, Number(new URL(site.url).port));
  await context.setOffline(false);
  await hearsOfRelease(page).finally(again.close);
});

test("other apps' caches, and a copy in a sub-folder, are left alone", async ({ site, page }) => {
  site.publish("one");
  const inner = site.publish("inner", "copy");
  await visit(page, site.url);
  await page.evaluate(() => caches.open("another app"));
  await visit(page, `${site.url}copy/`);
  await visit(page, site.url);
  const two = site.publish("two");
  await hearsOfRelease(page);
  await visit(page, site.url);
  await expect.poll(() => comeBack(page).then(() => stored(page))).toEqual([inner, two].sort());
  expect(await cacheNames(page)).toContain("another app");
  site.close();
  expect(await imported(await visit(page, `${site.url}copy/`))).toBe("inner");
});

test.describe(() => {
  test.use({ bypassCSP: true });

  test("files that are not the release's come from their servers", async ({ site, page }) => {
    site.publish("one");
    await visit(page, site.url);
    for (const [rle, population] of Object.entries({ "3o!": 3, [GLIDER]: 5 })) {
      writeFileSync(join(site.folder, "mine.rle"), rle);
      const response = page.waitForResponse(`${site.url}mine.rle`);
      await page.goto(`${site.url}?url=mine.rle`);
      await new Life(page).shows({ population });
      expect((await response).fromServiceWorker()).toBe(false);
    }
    const other = await serve(site.folder, 0);
    const response = page.waitForResponse(`${other.url}lazy.js`);
    await page.evaluate((url) => fetch(url, { mode: "no-cors" }), `${other.url}lazy.js`).finally(other.close);
    expect((await response).fromServiceWorker()).toBe(false);
  });
});

test("a release that the browser has dropped is stored again", async ({ site, page }) => {
  site.publish("one");
  await visit(page, site.url);
  await page.evaluate(async () => Promise.all((await caches.keys()).map((name) => caches.delete(name))));
  await visit(page, site.url);
  site.close();
  expect(await imported(await visit(page, site.url))).toBe("one");
});

test("a forced reload shows a new build at once", async ({ site, page, context }) => {
  site.publish("one");
  await visit(page, site.url);
  const two = site.publish("two");
  const session = await context.newCDPSession(page);
  await Promise.all([page.waitForEvent("load"), session.send("Page.reload", { ignoreCache: true })]);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  expect([await running(page), await imported(page)]).toEqual([two, "two"]);
  await expect(page.getByText(NEWS)).toHaveCount(0);
});

const HINDRANCES = {
  "has no service workers": () => delete Navigator.prototype.serviceWorker,
  "refuses the service worker": () => {
    navigator.serviceWorker.register = () => Promise.reject(new DOMException("Denied", "SecurityError"));
  },
};
for (const [hindrance, hinder] of Object.entries(HINDRANCES)) {
  test(`the page works in a browser that ${hindrance}`, async ({ site, page }) => {
    site.publish("one");
    await page.addInitScript(hinder);
    const life = new Life(page);
    await life.open(site.url);
    await life.press("Next generation");
    await life.shows({ generation: 1 });
    expect(await cacheNames(page)).toEqual([]);
  });
}
