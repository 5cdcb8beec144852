// Which saves the open tabs have a use for. A tab's claim on a save is a shared Web Lock, which ends with the tab.

/** @typedef {"writes" | "shows"} Use */

const SESSION_KEY = "gliderport-save";

/** The save that this tab had before it was reloaded. There is none where session storage is denied. */
export function rememberedSave() {
  try {
    return sessionStorage.getItem(SESSION_KEY) ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * Notes which save a reload of this tab should open.
 * @param {string} id
 */
export function rememberSave(id) {
  try {
    sessionStorage.setItem(SESSION_KEY, id);
  } catch {
    // Where session storage is denied, a reload opens the newest autosave.
  }
}

/**
 * Tells other tabs that this one writes to a save, or shows it, until it closes, crashes or calls the function returned.
 * @param {Use} use
 * @param {string} id
 */
export function claimSave(use, id) {
  let release = () => {};
  const released = new Promise((resolve) => {
    release = () => resolve(undefined);
  });
  navigator.locks?.request(`${use} ${id}`, { mode: "shared" }, () => released).catch(() => {});
  return release;
}

/**
 * Returns a function that tells how many tabs now have a claim on a save, or nothing if the browser cannot tell.
 * @returns {Promise<((use: Use, id: string) => number) | undefined>}
 */
export async function countClaims() {
  const locks = await navigator.locks?.query().catch(() => undefined);
  const held = locks?.held;
  if (!held) return undefined;
  return (use, id) => held.filter(({ name }) => name === `${use} ${id}`).length;
}
