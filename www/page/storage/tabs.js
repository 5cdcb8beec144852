// Which saves the open tabs have a use for.

const TAB_KEY = "gliderport-save";

/**
 * Reads, or with an id writes, which save is this tab's. Session storage throws where it is denied.
 * @param {string} [id]
 */
export function tabSave(id) {
  try {
    if (id) sessionStorage.setItem(TAB_KEY, id);
    return sessionStorage.getItem(TAB_KEY) ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * Tells other tabs that this one writes to a save, or shows it, until it closes, crashes or calls the function returned.
 * @param {"writes" | "shows"} use
 * @param {string} id
 */
export function claim(use, id) {
  let release = () => {};
  const released = new Promise((resolve) => {
    release = () => resolve(undefined);
  });
  navigator.locks?.request(`${use} ${id}`, { mode: "shared" }, () => released).catch(() => {});
  return release;
}

/**
 * How many tabs have a claim on each save. Nothing if the browser cannot tell.
 * @returns {Promise<((use: "writes" | "shows", id: string) => number) | undefined>}
 */
export async function claims() {
  const held = (await navigator.locks?.query().catch(() => undefined))?.held;
  return held && ((use, id) => held.filter(({ name }) => name === `${use} ${id}`).length);
}
