// Go to a generation.

/** @import { Page } from "../core/page.js" */
import { byId } from "../../shared/dom.js";

/** @param {Page} page */
export function setUp(page) {
  const field = byId("go-generation", HTMLInputElement);
  byId("go-form").addEventListener("submit", async (event) => {
    event.preventDefault();
    const reply = await page.engine.send({ goTo: field.value }, "Could not go there");
    if (reply) page.panels.closeIfOpen("go");
  });
  return () => {
    field.focus();
    field.select();
  };
}
