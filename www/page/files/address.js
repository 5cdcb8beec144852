// Opens what the page's address names: a share link, `?pattern=`, `?rle=` or `?url=`.

/** @import { Page } from "../core/page.js" */
import { fetchFile } from "../../shared/fetch-file.js";
import { isShareLink } from "../../shared/share-link.js";
import { showNote } from "../ui/toast.js";
import { openFile, openLink } from "./open.js";

/**
 * The bytes of `?rle=`, which need not be text.
 * @param {string} encoded
 */
function percentDecoded(encoded) {
  // A form writes a space as "+". Whoever writes it as "%20" means "+" itself, as in B3/S23:T30+5,20.
  const spaced = encoded.includes("%20") ? encoded : encoded.replaceAll("+", " ");
  const binary = spaced.replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
  return new Blob([Uint8Array.from(binary, (character) => character.charCodeAt(0))]);
}

/**
 * Opens what needs no download.
 * @param {Page} page
 * @returns {Promise<boolean>} whether a pattern is now on the board
 */
export async function openAddress(page) {
  if (isShareLink(location.hash)) return openLink(page, location.hash);
  // URLSearchParams would decode it as UTF-8, and take every "+" for a space.
  const rle = /[?&]rle=([^&]*)/.exec(location.search)?.[1];
  if (rle !== undefined) return openFile(page, percentDecoded(rle), "the pattern in this address");
  const name = new URLSearchParams(location.search).get("pattern");
  if (name) return (await page.engine.send({ openEntry: name })) !== undefined;
  return false;
}

/**
 * Opens `?url=`. The page is in use meanwhile, so call it once that has started.
 * @param {Page} page
 */
export function openUrl(page) {
  const url = new URLSearchParams(location.search).get("url");
  if (!url) return;
  const controller = new AbortController();
  const withdraw = showNote(`Fetching ${url}`, {
    label: "Cancel",
    run: () => controller.abort(new Error("the download was cancelled")),
  });
  openFile(page, fetchFile(url, controller).finally(withdraw), url);
}
