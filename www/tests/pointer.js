// Presses and touches that `Life` does not have, and a page that is slow to start.

import { untilEvent } from "./life.js";

export const devTools = (life) => life.page.context().newCDPSession(life.page);

export async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** Opens the page, and gives the function that lets its engine load. */
export async function openWithEngineHeldBack(page, context) {
  let allow;
  const isAllowed = new Promise((resolve) => {
    allow = resolve;
  });
  await context.route("**/*.wasm", (route) => isAllowed.then(() => route.continue()));
  await page.goto("./", { waitUntil: "domcontentloaded" });
  return allow;
}

export async function doubleClick(life, button, between) {
  await life.settle();
  await button.scrollIntoViewIfNeeded();
  const [x, y] = await middleOf(button);
  const session = await devTools(life);
  const start = Date.now() / 1000;
  const half = (clickCount) => {
    const timestamp = start + 0.2 * (clickCount - 1);
    const touch = (type, touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp });
    const mouse = (type) =>
      session.send("Input.dispatchMouseEvent", { type, x, y, button: "left", clickCount, timestamp });
    if (life.isPhone) return Promise.all([touch("touchStart", [{ x, y }]), touch("touchEnd", [])]);
    return Promise.all([mouse("mousePressed"), mouse("mouseReleased")]);
  };
  await untilEvent(life.page, "click", () => half(1));
  await between();
  await untilEvent(life.page, "pointerup", () => half(2));
  await life.settle();
}

/** Gives a function that lands, moves or lifts fingers, each given as `[id, x, y]`, and waits for the page. */
export async function fingers(life) {
  const session = await devTools(life);
  const events = { touchStart: "pointerdown", touchMove: "pointermove", touchEnd: "pointerup" };
  return async (type, ...points) => {
    const touchPoints = points.map(([id, x, y]) => ({ id, x, y }));
    const send = () => session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await untilEvent(life.page, events[type] ?? "pointercancel", send);
    await life.settle();
  };
}
