// Keeps the saves within their limits. Each kind has its own, so running patterns never pushes a drawing out.

/** @import { Kind } from "./label.js" */
import { eraseSaves, listSaves } from "./database.js";
import { isFromLaterRelease, kindOf } from "./label.js";
import { heldSaves } from "./tabs.js";

/** @type {Record<Kind, number>} Only the newest so many are kept, and those that are open in a tab. */
const MOST_KEPT = { named: Number.POSITIVE_INFINITY, drawn: 200, run: 20, unlisted: 10, deleted: 50 };

export async function pruneSaves() {
  const held = await heldSaves();
  const labels = (await listSaves()).filter((label) => !isFromLaterRelease(label));
  labels.sort((a, b) => (b.deleted ?? b.time) - (a.deleted ?? a.time));
  const excess = Object.entries(MOST_KEPT).flatMap(([kind, most]) => {
    return labels.filter((label) => kindOf(label) === kind).slice(most);
  });
  const unused = excess.map(({ id }) => id).filter((id) => !held.has(id));
  if (unused.length > 0) await eraseSaves(unused);
}
