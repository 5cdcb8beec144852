import { readFileSync } from "node:fs";
import { expect, GLIDER, Life, test } from "./life.js";

const sample = (name) => readFileSync(new URL(`../../tests/stored/${name}`, import.meta.url), "utf8");

/** Puts values straight into the page's database. A string stands for its bytes. */
function store(page, values) {
  return page.evaluate(async (values) => {
    const { createStore, clear, setMany } = await import("./vendor/idb-keyval/index.js");
    const saves = createStore("gliderport", "saves");
    const stored = (value) => (typeof value === "string" ? new TextEncoder().encode(value) : value);
    await clear(saves);
    await setMany(
      Object.entries(values).map(([key, value]) => [key, stored(value)]),
      saves,
    );
  }, values);
}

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

test("a drawing stays among the boards when others replace it, and they do not pile up", async ({ life, page }) => {
  await life.press("Clear");
  await life.drag(life.at(0, 0), life.at(6, 0));
  for (const name of ["Pulsar", "Toad", "Acorn"]) {
    await life.saved();
    await life.press("Library", `Open ${name}`);
  }
  await life.saved();
  await life.panel("My boards");
  await expect(page.locator("#saves-earlier li")).toHaveText([/Untitled.* 7 cells/]);
});

/** Runs in the worker. Another board opens just before the next record is made, as a slow file can. */
async function openBeforeNextRecord(name) {
  const { prototype } = (await import("../gliderport.js")).InternalApp;
  const { apply } = prototype;
  prototype.apply = function (command) {
    if (command.ask?.record) {
      prototype.apply = apply;
      this.apply({ openEntry: name });
    }
    return apply.call(this, command);
  };
}

test("a drawing's save never takes the record of the board that replaces it", async ({ life }) => {
  await life.press("Clear");
  await life.drag(life.at(0, 0), life.at(6, 0));
  await life.shows({ population: 7 });
  await life.saved();
  await life.engine().evaluate(openBeforeNextRecord, "pulsar");
  await life.press("Next generation");
  await life.shows({ generation: 0, population: 48 });
  await life.saved();
  await life.panel("My boards");
  await life.press("Open Untitled");
  await life.shows({ generation: 0, population: 7 });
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
  await expect(page.locator("#saves-earlier li")).toHaveText([/Mine/]);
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

test("a named save is kept, opened, deleted and put back", async ({ life, page }) => {
  await life.paste(GLIDER);
  await life.panel("My boards");
  await page.getByLabel("Keep a copy").fill("<b>Mine</b>");
  await life.press("Save", "Delete <b>Mine</b>");
  await expect(life.button("Open <b>Mine</b>")).toBeHidden();
  await life.press("Put it back");
  await expect(life.button("Open <b>Mine</b>")).toBeVisible();
  await life.press("Clear");
  await life.reload();
  await life.panel("My boards");
  await life.press("Open <b>Mine</b>");
  await life.shows({ population: 5 });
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

test("a pattern too large for a link is offered as a file", async ({ life, page }) => {
  await life.open("./?rle=x=0,y=0,rule=B3/S23:T600,600%0A!");
  await life.press("Random", "Share");
  await expect(page.locator("#link-verdict")).toContainText("too large for a link");
  const [download] = await Promise.all([page.waitForEvent("download"), life.press("Save file")]);
  expect(download.suggestedFilename()).toBe("life.mc");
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
