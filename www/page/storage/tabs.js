// What tabs know of each other: which save each one holds, which one searches, and when the saves change.

const SESSION_KEY = "gliderport-save";
const SEARCH_KEY = "gliderport-search";
/** A tab holds the save of its board as a Web Lock, which ends with the tab. The first release uses these names too. */
const LOCK_PREFIX = "writes ";
const CHANNEL_NAME = "gliderport-saves";

const channel = new BroadcastChannel(CHANNEL_NAME);
/** @type {{ id: string, release: () => Promise<unknown> } | undefined} */
let held;

/** The save that this tab had before it was reloaded. There is none where session storage is denied. */
export function rememberedSave() {
  try {
    // The first release put a tilde before the id of a save that another tab had written.
    return sessionStorage.getItem(SESSION_KEY)?.replace("~", "");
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

/** The name of the search that was running in this tab before it was reloaded, if one was. */
export function rememberedSearch() {
  try {
    return sessionStorage.getItem(SEARCH_KEY) || undefined;
  } catch {
    return undefined;
  }
}

/** @param {string | undefined} name That of the search that is running, if one is. */
export function rememberSearch(name) {
  try {
    sessionStorage.setItem(SEARCH_KEY, name ?? "");
  } catch {
    // Where session storage is denied, a search waits for Start after a reload.
  }
}

/**
 * Lets go of the save that this tab held, and takes another unless a second tab holds it.
 * @param {string} id
 * @returns {Promise<boolean>} whether this tab now holds it
 */
export async function holdSave(id) {
  if (held?.id === id) return true;
  await held?.release();
  held = undefined;
  const release = await takeLock(LOCK_PREFIX + id);
  if (release) held = { id, release };
  return release !== undefined;
}

/**
 * Takes a Web Lock, unless another tab has it. They need a secure page, and without them every tab may take any.
 * @param {string} name
 * @returns {Promise<(() => Promise<unknown>) | undefined>} a function that lets go of it
 */
export function takeLock(name) {
  const releaseNothing = async () => {};
  if (!navigator.locks) return Promise.resolve(releaseNothing);
  return new Promise((answer) => {
    const request = navigator.locks.request(name, { ifAvailable: true }, (lock) => {
      if (!lock) return answer(undefined);
      return new Promise((end) => {
        answer(() => {
          end(undefined);
          return request;
        });
      });
    });
    request.catch(() => answer(releaseNothing));
  });
}

/** @returns {Promise<Set<string>>} the ids of the saves that are open in any tab */
export async function heldSaves() {
  const locks = await navigator.locks?.query().catch(() => undefined);
  const names = (locks?.held ?? []).map(({ name }) => name ?? "");
  return new Set(names.filter((name) => name.startsWith(LOCK_PREFIX)).map((name) => name.slice(LOCK_PREFIX.length)));
}

export function announceChange() {
  channel.postMessage(null);
}

/**
 * Calls back whenever any tab, this one too, has changed the saves.
 * @param {() => unknown} listener
 */
export function watchSaves(listener) {
  new BroadcastChannel(CHANNEL_NAME).onmessage = () => listener();
}
