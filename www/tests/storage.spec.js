import { readFileSync } from "node:fs";
import { expect, GLIDER, Life, test } from "./life.js";
import { cellsOfRle } from "./replay.js";
import { sample, store, storedSaves } from "./saves.js";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

test("a link and a save of version 1 open whole", async ({ life, page }) => {
  await life.saved();
  await store(page, { "label:1-2-3": JSON.parse(sample("v1-label.json")), "record:1-2-3": sample("v1-record.txt") });
  const expectSample = async () => {
    await life.shows({ generation: 12, population: 8 });
    await expect(page.locator("#speed-setting")).toHaveText("32 ms");
    await expect(page.locator("#title")).toHaveText("Sample");
    expect(await life.drawn()).toMatchObject({ left: 545, top: 369, right: 832, bottom: 560 });
    await life.panel("World and rule");
    await expect(page.getByLabel("Notation")).toHaveValue("B36/S23:T40,30");
  };
  await life.open();
  await expectSample();
  await life.press("Reset");
  await life.shows({ generation: 0, population: 5 });
  await life.open(`./${sample("v1-link.txt").trim()}`);
  await expectSample();
});

for (const version of [2, 3]) {
  test(`a label of version ${version}, and a record and a link with extras, open whole`, async ({ life, page }) => {
    await life.saved();
    const label = JSON.parse(sample(`v${version}-label.json`));
    label.thumbnail.entries = Uint8Array.from(label.thumbnail.entries);
    await store(page, { "label:4-5-6": label, "record:4-5-6": sample("v1-record-extras.txt") });
    const expectSample = async () => {
      await life.shows({ generation: 0 });
      await life.press("Place");
      await life.keys("Control+a");
      expect(cellsOfRle(await life.copied())).toEqual(new Set(["0,0", "1,0", "2,0", "6,3", "6,4", "6,5"]));
    };
    await life.open();
    await life.panel("My boards");
    await expect(page.locator("#saves-drawn li")).toHaveText([/^Floating.*6 cells/]);
    await life.press("Close");
    await expectSample();
    await life.open(`./${sample("v1-link-extras.txt").trim()}`);
    await expectSample();
  });
}

test("a board that a tab of the first release shows is left to it", async ({ life, page, context }) => {
  await life.paste("#N First\n4o!");
  await life.saved();
  const [{ id }] = await storedSaves(page);
  await page.goto("icon.svg");
  await page.evaluate(
    (name) => new Promise((held) => navigator.locks.request(name, { mode: "shared" }, () => new Promise(() => held()))),
    `shows ${id}`,
  );
  const other = new Life(await context.newPage());
  await other.open();
  await other.press("Next generation");
  await other.saved();
  const saves = await storedSaves(other.page);
  expect(saves.find((save) => save.id === id).generation).toBe("0");
  expect(saves.map(({ generation }) => generation)).toContain("1");
});

test("two tabs keep their own boards, and a link leaves earlier work alone", async ({ life, page, context }) => {
  await life.paste("#N First\n4o!");
  await life.shows({ population: 4 });
  await life.saved();
  const other = new Life(await context.newPage());
  await other.open();
  await other.shows({ population: 4 });
  await other.paste(GLIDER);
  await other.shows({ population: 5 });
  await other.saved();
  await life.reload();
  await life.shows({ population: 4 });
  await other.reload();
  await other.shows({ population: 5 });

  await life.open("./?rle=3o!");
  await life.press("Next generation");
  await life.shows({ generation: 1 });
  await life.reload();
  await life.shows({ generation: 1, population: 3 });
  await life.panel("My boards");
  await page.getByRole("button", { name: "Open First" }).first().click();
  await life.shows({ population: 4 });
});

test("a tab keeps the board that it shows, whatever its duplicate or its source does", async ({
  life,
  page,
  context,
}) => {
  await life.paste("7o!");
  await life.reload();
  const [opened] = await Promise.all([context.waitForEvent("page"), page.evaluate(() => void window.open("./"))]);
  const duplicate = new Life(opened);
  await duplicate.shows({ population: 7 });
  await duplicate.paste(GLIDER);
  await duplicate.saved();
  await life.reload();
  await life.shows({ population: 7 });

  const borrower = new Life(await context.newPage());
  await borrower.open();
  await borrower.saved();
  await duplicate.press("Clear");
  await duplicate.saved();
  await borrower.reload();
  await borrower.shows({ population: 5 });
});

test("a tab that is never painted goes on saving its play", async ({ life, page }) => {
  await life.paste(GLIDER);
  await life.keys(..."+++p");
  const savedGeneration = () =>
    page.evaluate(async () => {
      const { listSaves } = await import("./page/storage/database.js");
      const [newest] = await listSaves();
      return Number(newest?.generation);
    });
  await page.evaluate(() => {
    window.requestAnimationFrame = () => 0;
  });
  const hiddenAt = Number(await page.locator("#generation").getAttribute("data-value"));
  await expect.poll(savedGeneration).toBeGreaterThan(hiddenAt + 60);
});

test("merely looking at links and at the page adds no save", async ({ life, page }) => {
  await life.paste("#N Mine\n4o!");
  await life.shows({ population: 4 });
  for (const address of ["./?pattern=glider", "./?pattern=glider", "./"]) {
    await life.saved();
    await life.open(address);
  }
  await life.shows({ population: 4 });
  await life.panel("My boards");
  await expect(page.locator("#saves li")).toHaveText([/Mine/]);
});

test("a crashed tab's board comes back", async ({ life, page, context }) => {
  await life.paste(GLIDER);
  await life.goTo("1e6");
  await life.shows({ generation: 1e6 });
  await life.saved();
  await Promise.all([page.waitForEvent("crash"), page.goto("chrome://crash").catch(() => {})]);
  const next = new Life(await context.newPage());
  await next.open();
  await next.shows({ generation: 1e6, population: 5 });
});

for (const [fault, sabotage, message] of [
  [
    "full",
    () => {
      IDBObjectStore.prototype.put = () => {
        throw new DOMException("", "QuotaExceededError");
      };
    },
    "storage is full",
  ],
  [
    "denied",
    () => {
      IDBFactory.prototype.open = () => {
        throw new DOMException("access is denied", "SecurityError");
      };
    },
    "denied",
  ],
]) {
  test(`with storage ${fault} it says so, plays on and offers a download`, async ({ life, page }) => {
    await page.addInitScript(sabotage);
    await life.open("./?rle=3o!");
    await life.press("Next generation");
    await life.shows({ generation: 1 });
    await expect(page.locator("#unsaved")).toContainText(new RegExp(`not being saved.*${message}`));
    const [download] = await Promise.all([page.waitForEvent("download"), life.press("Download")]);
    expect(readFileSync(await download.path(), "utf8")).toContain("#G 1");
  });
}

test("a damaged autosave is reported and offered, and the page starts afresh", async ({ life, page }) => {
  await life.saved();
  await store(page, {
    "label:1": JSON.parse(sample("v1-label.json")),
    "record:1": sample("v1-record.txt").slice(0, 90),
  });
  await life.open();
  await expect(page.locator("#toast")).toContainText("could not be opened: it is damaged");
  await expect(life.button("Download it")).toBeVisible();
  expect(await life.count("population")).toBeGreaterThan(50);
});

test("a link that is cut short, or from a later release, is refused with the reason", async ({ life, page }) => {
  const before = await life.drawn();
  await life.open(`./${sample("v1-link.txt").slice(0, -12)}`);
  await expect(page.locator("#toast")).toContainText("cut short");
  await life.open("./#v2.abc");
  await expect(page.locator("#toast")).toContainText("later release");
  expect(await life.drawn()).toEqual(before);
});

test("during play the board is saved about once a second, and not with every frame", async ({ life, page }) => {
  await life.paste(GLIDER);
  await life.keys(..."+++p");
  await life.settle();
  const times = await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    const times = [];
    return new Promise((resolve) => {
      IDBObjectStore.prototype.put = function (value, key) {
        if (key.startsWith("label")) times.push(performance.now());
        if (times.length === 4) resolve(times);
        return put.call(this, value, key);
      };
    });
  });
  expect(times[3] - times[2]).toBeGreaterThan(900);
});
