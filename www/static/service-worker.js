// Keeps releases for use offline, a cache each, and serves every tab and worker from the release it started with.

/** @type {{ id: string, digests: Record<string, string> }} The build fills this line in (scripts/release.mjs). */
const RELEASE = { id: "", digests: {} };

const service = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { clients, registration } = service;

/** No address holds a space, so no other copy's caches start with this. */
const PREFIX = `gliderport ${registration.scope} `;
/**
 * A pin says which release a tab or worker runs, and this cache holds them. Memory would not do, since browsers stop an
 * idle service worker.
 */
const PINS = `${PREFIX}pins`;
/** @type {Map<string, string>} The pins seen since this script started, to be read without waiting. */
const knownPins = new Map();
const TAKE_OVER_AGAIN_MS = 1000;

/**
 * The file that an address names, without its query. The folder stands for its index.html.
 * @param {string} address
 */
function fileAt(address) {
  const { origin, pathname } = new URL(address);
  return origin + pathname.replace(/\/index\.html$/, "/");
}

const DIGESTS = new Map(
  Object.entries(RELEASE.digests).map(([path, digest]) => [fileAt(registration.scope + path), digest]),
);

/**
 * Fails unless the server has the file exactly as this release does.
 * @param {string} file
 */
async function download(file) {
  const response = await fetch(file, { cache: "no-store", integrity: DIGESTS.get(file) });
  // A fresh response forgets any redirect, which a navigation would refuse.
  return new Response(await response.blob(), { headers: response.headers });
}

/** Stores what is missing of this release: all of it, or nothing. */
async function storeRelease() {
  const cacheName = PREFIX + RELEASE.id;
  const missing = [];
  for (const file of DIGESTS.keys()) {
    const stored = await caches.match(file, { cacheName, ignoreVary: true });
    if (!stored) missing.push(file);
  }
  const responses = await Promise.all(missing.map(download));
  const cache = await caches.open(cacheName);
  try {
    for (const [i, file] of missing.entries()) await cache.put(file, responses[i]);
  } catch (error) {
    if (missing.length === DIGESTS.size) await caches.delete(cacheName);
    throw error;
  }
}

/** @param {string} client */
function pinAddress(client) {
  return `${registration.scope}?${client}`;
}

/**
 * @param {string} client
 * @param {string} release
 */
async function pin(client, release) {
  knownPins.set(client, release);
  try {
    await (await caches.open(PINS)).put(pinAddress(client), new Response(release));
  } catch {
    // Full storage must not stop the page from loading.
  }
}

/** @param {string} client */
async function releaseOf(client) {
  return knownPins.get(client) ?? (await caches.match(pinAddress(client), { cacheName: PINS }))?.text();
}

/** Drops the pins of closed clients, and the releases that nothing runs. */
async function deleteUnused() {
  const names = await caches.keys();
  // One of the caches may belong to the release that is arriving.
  if (registration.installing || registration.waiting) return;
  const used = new Set([PINS, PREFIX + RELEASE.id]);
  const pins = await caches.open(PINS);
  for (const key of await pins.keys()) {
    const client = new URL(key.url).search.slice(1);
    if (await clients.get(client)) used.add(PREFIX + (await releaseOf(client)));
    else await pins.delete(key);
  }
  for (const name of names) if (name.startsWith(PREFIX) && !used.has(name)) await caches.delete(name);
}

/**
 * A tab that loads gets this release, or the server's if the browser has dropped the cache.
 * @param {FetchEvent} event
 */
async function servePage({ request, resultingClientId }) {
  const stored = await caches.match(fileAt(request.url), { cacheName: PREFIX + RELEASE.id, ignoreVary: true });
  if (!stored) return fetch(request);
  await pin(resultingClientId, RELEASE.id);
  return stored;
}

/**
 * Answers from the client's own release, which a worker inherits from the client that starts it.
 * @param {FetchEvent} event
 */
async function serveFile({ request, clientId, resultingClientId }) {
  const release = await releaseOf(clientId);
  if (!release) return fetch(request);
  if (resultingClientId) await pin(resultingClientId, release);
  const file = fileAt(request.url);
  const stored = await caches.match(file, { cacheName: PREFIX + release, ignoreVary: true });
  if (stored) return stored;
  if (!DIGESTS.has(file)) return fetch(request);
  return release === RELEASE.id ? download(file) : Response.error();
}

/**
 * Pins a tab to the release it names, with any workers that started before there was a service worker to see them.
 * Then tells it the newest release. Chromium never asks us for such a worker's files, so on a first visit the rest of the
 * engine comes from the network.
 * @param {Client} tab
 * @param {string} release
 */
async function registerTab(tab, release) {
  await pin(tab.id, release);
  for (const { id, url } of await clients.matchAll({ type: "worker" })) {
    if (DIGESTS.has(fileAt(url)) && !(await releaseOf(id))) await pin(id, release);
  }
  await storeRelease();
  tab.postMessage(RELEASE.id);
  await deleteUnused();
}

/**
 * Replaces the last release's service worker. Chromium leaves this one waiting for minutes if that one is given work just
 * as it should step down, unless it is asked again. Today's page asks too, but the first release's does not.
 */
function takeOver() {
  service.skipWaiting();
  setTimeout(() => {
    if (registration.installing || registration.waiting) takeOver();
  }, TAKE_OVER_AGAIN_MS);
}

service.addEventListener("install", (event) => event.waitUntil(storeRelease().then(takeOver)));

service.addEventListener("activate", (event) => event.waitUntil(clients.claim()));

service.addEventListener("message", (event) => {
  if (event.data?.takeOver) takeOver();
  if (event.source instanceof Client && typeof event.data === "string")
    event.waitUntil(registerTab(event.source, event.data));
});

service.addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  if (method !== "GET" || !url.startsWith(registration.scope)) return;
  const listed = DIGESTS.has(fileAt(url));
  if (mode === "navigate") {
    if (listed) event.respondWith(servePage(event));
  } else if (listed || knownPins.get(event.clientId) !== RELEASE.id) {
    // An older release may have files that this one lacks.
    event.respondWith(serveFile(event));
  }
});
