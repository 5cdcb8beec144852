// Has the service worker keep the page for use offline, and says when a new release is ready.

import { showNote } from "../ui/toast.js";

/** Never fails: where the browser has no service workers, or refuses this one, the page needs the network. */
export async function setUpOffline() {
  const release = document.querySelector('meta[name="release"]')?.getAttribute("content");
  if (!release) return;
  try {
    const script = new URL("../../service-worker.js", import.meta.url);
    watchReleases(await navigator.serviceWorker.register(script, { updateViaCache: "none" }), release);
  } catch {
    // There is nothing that the user could do about it.
  }
}

/**
 * @param {ServiceWorkerRegistration} registration
 * @param {string} release The one that this tab runs.
 */
function watchReleases(registration, release) {
  const { serviceWorker } = navigator;
  // The service worker pins this tab to the release that it names, and answers with the newest one.
  const announce = () => registration.active?.postMessage(release);
  const check = () => {
    if (document.hidden) return;
    // A release that is left waiting may have been stopped before it could take over.
    if (registration.waiting) registration.waiting.postMessage({ takeOver: true });
    else announce();
    // A release that fails to arrive is tried again at the next check.
    if (navigator.onLine) registration.update().catch(() => {});
  };
  check();
  for (const type of ["focus", "online", "visibilitychange"]) addEventListener(type, check);
  serviceWorker.addEventListener("controllerchange", announce);

  let lastReported = release;
  serviceWorker.onmessage = ({ data: newest }) => {
    // A forced reload bypasses the service worker, whose release may then be the older one.
    if (!serviceWorker.controller || document.hidden || newest === release || newest === lastReported) return;
    lastReported = newest;
    showNote("A new release is ready. Reload the page to use it.");
  };
}
