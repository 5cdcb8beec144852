// What tabs know of each other: which save each one holds, which one searches, and when the saves change.

const SESSION_KEY = "gliderport-save";
const SEARCH_KEY = "gliderport-search";
/** A tab holds the save of its board as a Web Lock, which ends with the tab. The first release uses these names too. */
const LOCK_PREFIX = "writes ";
/** A tab of the first release holds this on the save that it opened with, and erases that save when it next writes. */
const SHOWN_PREFIX = "shows ";
const CHANNEL_NAME = "gliderport-saves";

const channel = new BroadcastChannel(CHANNEL_NAME);
/** @type {{ id: string, release: () => Promise<unknown> } | undefined} */
let held;

/**
 * What this tab noted before it was reloaded. There is nothing where session storage is denied.
 * @param {string} key
 */
function recall(key) {
  try {
    return sessionStorage.getItem(key) || undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
function remember(key, value) {
  try {
    sessionStorage.setItem(key, value);
  } catch {
    // Where session storage is denied, a reload opens the newest autosave, and a search waits for Start.
  }
}

/** The save that this tab had before it was reloaded. */
export function rememberedSave() {
  // The first release put a tilde before the id of a save that another tab had written.
  return recall(SESSION_KEY)?.replace("~", "");
}

/** @param {string} id The save that a reload of this tab should open. */
export function rememberSave(id) {
  remember(SESSION_KEY, id);
}

/** The name of the search that was running in this tab before it was reloaded, if one was. */
export function rememberedSearch() {
  return recall(SEARCH_KEY);
}

/** @param {string | undefined} name That of the search that is running, if one is. */
export function rememberSearch(name) {
  remember(SEARCH_KEY, name ?? "");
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
  if ((await lockedSaves(SHOWN_PREFIX)).includes(id)) return false;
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

/**
 * The ids of the saves on which any tab has a lock of one kind.
 * @param {string} prefix
 */
async function lockedSaves(prefix) {
  const locks = await navigator.locks?.query().catch(() => undefined);
  const names = (locks?.held ?? []).map(({ name }) => name ?? "");
  return names.filter((name) => name.startsWith(prefix)).map((name) => name.slice(prefix.length));
}

/** @returns {Promise<Set<string>>} the ids of the saves that are open in any tab */
export async function heldSaves() {
  return new Set([...(await lockedSaves(LOCK_PREFIX)), ...(await lockedSaves(SHOWN_PREFIX))]);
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
