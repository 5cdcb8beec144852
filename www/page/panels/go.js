// Go to a generation.

/** @import { Page } from "../core/page.js" */
import { byId } from "../../shared/dom.js";

/** @param {Page} page */
export function setUp(page) {
  const field = byId("go-generation", HTMLInputElement);
  byId("go-form").addEventListener("submit", async (event) => {
    event.preventDefault();
    if (await page.send({ goTo: field.value }, "Could not go there")) page.panels.close();
  });
  return () => {
    field.focus();
    field.select();
  };
}
