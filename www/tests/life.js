// Drives the page as a person would, and reads the board back from the canvas's pixels.

import { test as base, expect } from "@playwright/test";

export { expect };

export const GLIDER = "bo$2bo$3o!";

export class Life {
  constructor(page, isPhone) {
    this.page = page;
    this.isPhone = isPhone;
  }

  async open(address = "./") {
    await this.page.goto(address);
    await this.ready();
  }

  async ready() {
    await expect(this.page.locator("#population")).toHaveAttribute("data-value", /\d/);
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async press(...names) {
    for (const name of names) await this.button(name).click();
  }

  /** Presses a button that is on show if there is room, and otherwise in the menu. */
  async pressAnywhere(name) {
    if (!(await this.button(name).isVisible())) await this.press("Menu");
    await this.press(name);
  }

  async saved() {
    await this.settle();
    await expect(this.page.locator("#autosaved")).toHaveText("This board is saved.");
  }

  async reload() {
    await this.saved();
    await this.page.reload();
    await this.ready();
  }

  async panel(name) {
    await this.press("Menu");
    await this.page.locator("#menu").getByRole("button", { name, exact: true }).click();
    await expect(this.page.getByRole("dialog", { name })).toBeVisible();
  }

  async goTo(generation) {
    await this.panel("Go to generation");
    await this.page.locator("#go-generation").fill(generation);
    await this.press("Go");
  }

  clipboard() {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async count(id) {
    await this.settle();
    return Number(await this.page.locator(`#${id}`).getAttribute("data-value"));
  }

  async shows(counts) {
    for (const [id, value] of Object.entries(counts)) {
      await expect(this.page.locator(`#${id}`)).toHaveAttribute("data-value", String(value));
    }
  }

  /** Waits until the board shows all that it has been asked for. */
  async settle() {
    await this.page.evaluate(async () => {
      // The browser hands over a wheel's turn, or a new size, with its next frame.
      for (let calm = 0; calm < 3; calm = document.querySelector("[aria-busy=true]") ? 0 : calm + 1) {
        await new Promise(requestAnimationFrame);
      }
    });
  }

  /** The rule's header line and the cells, as the clipboard gets them. */
  async copied() {
    await this.page.evaluate(() => navigator.clipboard.writeText(""));
    await this.keys("Control+c");
    await expect.poll(() => this.clipboard(), { intervals: [20] }).not.toBe("");
    return this.clipboard();
  }

  /** The worker that holds the engine. */
  engine() {
    return this.page.workers().findLast((worker) => worker.url().endsWith("/worker.js"));
  }

  async paste(text) {
    await this.page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    }, text);
    await this.settle();
  }

  async drop(name, bytes) {
    const dataTransfer = await this.page.evaluateHandle(
      ([name, bytes]) => {
        const data = new DataTransfer();
        data.items.add(new File([new Uint8Array(bytes)], name));
        return data;
      },
      [name, [...Buffer.from(bytes)]],
    );
    await this.page.dispatchEvent("#board", "drop", { dataTransfer });
    await this.settle();
  }

  /** A point of the window, in cells of the first zoom from the middle of the board. */
  at(x, y) {
    const { width, height } = this.page.viewportSize();
    return [width / 2 + 16 * x + 5, height / 2 - 60 + 16 * y];
  }

  async tap([x, y]) {
    await (this.isPhone ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
  }

  async drag(from, to, button = "left") {
    if (this.isPhone && button === "left") return this.touch([from], [to]);
    await this.page.mouse.move(...from);
    await this.page.mouse.down({ button });
    await this.page.mouse.move(...to);
    await this.page.mouse.up({ button });
  }

  /** Each argument is where all the fingers are at one moment. */
  async touch(...moments) {
    const session = await this.page.context().newCDPSession(this.page);
    let fingers = 0;
    for (const points of moments) {
      const type = points.length > fingers ? "touchStart" : "touchMove";
      fingers = points.length;
      await session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
      await this.settle();
    }
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }

  /** The box, in CSS pixels, of the pixels in the "live" or "mark" colour (or "any" but the first), the number of colours, and a digest of the canvas. */
  async drawn(colour = "live") {
    await this.settle();
    return this.page.evaluate((colour) => {
      const canvas = document.querySelector("#board");
      const hex = getComputedStyle(canvas)
        .getPropertyValue(colour === "mark" ? "--board-mark" : "--board-live")
        .trim();
      const live = (Number.parseInt(`ff${hex.slice(5, 7)}${hex.slice(3, 5)}${hex.slice(1, 3)}`, 16) >>> 0) >>> 0;
      const pixels = new Uint32Array(
        canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer,
      );
      const [colours, ratio] = [new Set(), canvas.width / canvas.clientWidth];
      let [left, top, right, bottom, digest, previous] = [Infinity, Infinity, 0, 0, 0, -1];
      for (let i = 0; i < pixels.length; i++) {
        if (pixels[i] !== previous) colours.add(pixels[i]);
        previous = pixels[i];
        if (colour !== "any" ? previous !== live : previous === pixels[0]) continue;
        const [x, y] = [i % canvas.width, Math.floor(i / canvas.width)];
        [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x + 1), y + 1];
        digest = (Math.imul(digest, 31) + i) | 0;
      }
      [left, top, right, bottom] = [left, top, right, bottom].map((edge) => edge / ratio);
      return { left, top, right, bottom, width: right - left, height: bottom - top, colours: colours.size, digest };
    }, colour);
  }
}

/** `life` is the opened page. Any uncaught error or error in the console fails the test. */
export const test = base.extend({
  life: async ({ page, isMobile }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => {
      if (message.type() === "error" && !/^Failed to load resource/.test(message.text())) errors.push(message.text());
    });
    const life = new Life(page, isMobile);
    await life.open();
    await use(life);
    expect(errors).toEqual([]);
  },
});
