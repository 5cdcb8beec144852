// Fetches a panel's script when the panel is first opened, so that the first load does without it.

/** @import { Page } from "../core/page.js" */
/** @import { OnOpen } from "../ui/panels.js" */

/** @type {Record<string, () => Promise<{ setUp: (page: Page) => OnOpen | Promise<OnOpen> }>>} By the dialog's id. */
const SCRIPTS = {
  about: () => import("./about.js"),
  discover: () => import("./discover.js"),
  files: () => import("./files.js"),
  go: () => import("./go.js"),
  graph: () => import("./graph.js"),
  help: () => import("./help.js"),
  identify: () => import("./identify.js"),
  labels: () => import("./labels.js"),
  lessons: () => import("./lessons.js"),
  library: () => import("./library.js"),
  pictures: () => import("./pictures.js"),
  saves: () => import("./saves.js"),
  selection: () => import("./selection.js"),
  why: () => import("./why.js"),
  world: () => import("./world.js"),
};

/**
 * Runs a panel's script. The menu and the Share panel have none.
 * @param {Page} page
 * @param {string} id
 * @returns {Promise<OnOpen>}
 */
export async function setUpPanel(page, id) {
  const script = await SCRIPTS[id]?.();
  return script?.setUp(page);
}
