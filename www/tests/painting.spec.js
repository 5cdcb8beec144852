// During play only what has changed is coloured and painted. The picture must be that of a whole frame all the same.

import { seededRandom } from "../../scripts/seeded-random.mjs";
import { ColouredEntries } from "../shared/changes.js";
import { ALSO_ON_PHONE, expect, test } from "./life.js";

test("pixels follow their entries through any changes, and the box holds all of those", () => {
  const below = seededRandom(1);
  const palettes = [3, 5].map((factor) => Uint32Array.from({ length: 256 }, (_, entry) => 1 + factor * entry));
  let boxes = 0;
  for (let round = 0; round < 200; round++) {
    const columns = 1 + below(13);
    const entries = new Uint8Array(columns * (1 + below(9)));
    const pixels = new Uint32Array(entries.length);
    const coloured = new ColouredEntries();
    for (let frame = 0; frame < 8; frame++) {
      const before = pixels.slice();
      for (let count = below(4); count > 0; count--) entries[below(entries.length)] = below(3);
      const colours = palettes[below(5) === 0 ? 1 : 0];
      const box = coloured.colour(entries, columns, colours, pixels);
      expect(pixels.join()).toBe(Uint32Array.from(entries, (entry) => colours[entry]).join());
      if (!box) continue;
      boxes++;
      const [left, top, right, bottom] = box;
      const isInBox = (x, y) => x >= left && x < right && y >= top && y < bottom;
      expect(pixels.every((pixel, i) => pixel === before[i] || isInBox(i % columns, Math.floor(i / columns)))).toBe(
        true,
      );
    }
  }
  expect(boxes).toBeGreaterThan(500);
});

/** Paints each frame a second time, whole, and counts those that came out differently. */
async function watchFrames() {
  const { prototype } = (await import("./shared/board.js")).BoardCanvas;
  const { paint } = prototype;
  const { clip } = CanvasRenderingContext2D.prototype;
  globalThis.painted = { partly: 0, wrongly: 0 };
  CanvasRenderingContext2D.prototype.clip = function (...args) {
    globalThis.painted.partly++;
    clip.apply(this, args);
  };
  prototype.paint = function (frame) {
    const read = () => new Uint32Array(this.canvas.getContext("2d").getImageData(0, 0, ...this.size).data.buffer);
    paint.call(this, frame);
    const shown = read();
    paint.call(this, { ...frame, changed: undefined });
    if (read().some((pixel, i) => pixel !== shown[i])) globalThis.painted.wrongly++;
  };
}

for (const rule of ["B3/S23", "B3/S23:T40,30"]) {
  test(`play under ${rule} paints what whole frames would, at any zoom`, ALSO_ON_PHONE, async ({ life, page }) => {
    await life.paste(`x = 3, y = 3, rule = ${rule}\nbo$2bo$3o!`);
    await life.shows({ population: 5 });
    await page.evaluate(watchFrames);
    await life.press("Autoplay");
    for (const notches of [0, 3, 9]) {
      await life.keys(..."[".repeat(notches));
      const before = await page.evaluate(() => globalThis.painted.partly);
      await expect.poll(() => page.evaluate(() => globalThis.painted.partly)).toBeGreaterThan(before + 4);
    }
    expect(await page.evaluate(() => globalThis.painted.wrongly)).toBe(0);
  });
}
