// Opens files, texts and links. A pattern whose rule file has not arrived waits for it.

/** @import { Kept } from "../../gliderport.js" */
/** @import { Page } from "../core/page.js" */
import { byId, setText } from "../../shared/dom.js";
import { MAX_FILE_BYTES } from "../../shared/fetch-file.js";
import { isShareLink, recordInShareLink } from "../../shared/share-link.js";
import { busyUntil } from "../ui/busy.js";
import { dismissToast, expireToast, showError, showNote } from "../ui/toast.js";

/**
 * A pattern's file, on its way to the board.
 * @typedef {object} Arrival
 * @property {Uint8Array} bytes
 * @property {string} name What the user calls it.
 * @property {"open" | "paste"} how A paste floats over work in progress.
 */

/** @type {{ pattern: Arrival, rule: string } | undefined} The pattern that waits for the file of its rule. */
let waiting;

/** @param {typeof waiting} next */
function setWaiting(next) {
  waiting = next;
  byId("waiting").hidden = !next;
  const text = next
    ? `To ${next.pattern.how} ${next.pattern.name}, drop or paste its rule file, ${next.rule}.rule`
    : "";
  setText(byId("waiting-text"), text);
}

export function isWaiting() {
  return waiting !== undefined;
}

export function stopWaiting() {
  setWaiting(undefined);
}

/** @param {Blob | Promise<Blob>} file */
async function bytesOf(file) {
  // One byte past the limit is enough for the engine to refuse it.
  const reading = Promise.resolve(file).then((blob) => blob.slice(0, MAX_FILE_BYTES + 1).arrayBuffer());
  busyUntil(reading);
  return new Uint8Array(await reading);
}

/**
 * @param {Page} page
 * @param {Blob | Promise<Blob>} file
 * @param {string} name What the user calls it.
 * @param {Arrival["how"]} how
 * @returns {Promise<boolean>} whether it opened
 */
export async function openFile(page, file, name, how = "open") {
  try {
    const bytes = await bytesOf(file);
    // Another tab may have stored the rule file that it needs, or one that its own must not replace.
    const loading = page.ruleFiles.load();
    busyUntil(loading);
    await loading;
    return await takeIn(page, { bytes, name, how });
  } catch (error) {
    showError(error, `Could not ${how} ${name}`);
    return false;
  }
}

/**
 * @param {Page} page
 * @param {Arrival} arrival
 * @returns {Promise<boolean>} whether it opened
 */
async function takeIn(page, arrival) {
  const { bytes, name, how } = arrival;
  const reply = await page.engine.send(how === "open" ? { open: bytes } : { paste: bytes }, `Could not ${how} ${name}`);
  if (reply === undefined) return false;
  if (typeof reply === "object" && "needsRule" in reply) {
    setWaiting({ pattern: arrival, rule: reply.needsRule });
    return false;
  }
  const kept = typeof reply === "object" && "kept" in reply ? reply.kept : undefined;
  if (kept?.note) showNote(kept.note);
  if (!kept || kept.hasPattern) stopWaiting();
  if (kept) await page.ruleFiles.keep(kept.files);
  if (kept && !kept.hasPattern) await useRules(page, [kept]);
  return true;
}

/**
 * Opens the pattern that has waited for these rule files. With none waiting, a single rule becomes the board's.
 * @param {Page} page
 * @param {Kept[]} arrived
 */
async function useRules(page, arrived) {
  const names = arrived.flatMap(({ files }) => files.map(({ name }) => name));
  const rules = arrived.flatMap(({ loneRule }) => loneRule ?? []);
  if (waiting && names.includes(waiting.rule)) {
    await takeIn(page, waiting.pattern);
    return;
  }
  showNote(names.length === 1 ? `Kept the rule file ${names[0]}.rule.` : `Kept ${names.length} rule files.`);
  if (!waiting && rules.length === 1) await page.engine.send({ setBaseRule: rules[0] }, "Could not change the rule");
}

/**
 * @param {Page} page
 * @param {File} file
 * @returns {Promise<Kept[]>} nothing if it was refused
 */
async function keepRuleFile(page, file) {
  const attempt = `Could not open ${file.name}`;
  try {
    const ruleFile = { name: file.name.slice(0, file.name.lastIndexOf(".")), bytes: await bytesOf(file) };
    const reply = await page.engine.send({ keepRuleFile: { file: ruleFile, awaited: waiting?.rule } }, attempt);
    if (typeof reply !== "object" || !("kept" in reply)) return [];
    await page.ruleFiles.keep(reply.kept.files);
    return [reply.kept];
  } catch (error) {
    showError(error, attempt);
    return [];
  }
}

/**
 * Keeps all the rule files among some files, and then opens the first of the others.
 * @param {Page} page
 * @param {File[]} files
 * @param {Arrival["how"]} how
 * @returns {Promise<boolean>} whether all went well
 */
export async function openFiles(page, files, how) {
  const ruleFiles = files.filter(({ name }) => /\.rule$/i.test(name));
  const pattern = files.find((file) => !ruleFiles.includes(file));
  dismissToast();
  const arrived = [];
  for (const file of ruleFiles) arrived.push(...(await keepRuleFile(page, file)));
  if (pattern) return openBesideRules(page, pattern, ruleFiles, how);
  if (arrived.length < ruleFiles.length) return false;
  await useRules(page, arrived);
  return true;
}

/**
 * Opens a pattern whose rule files have just been kept. If it needs one of them by a name that the file's text does not
 * give, that file is kept again under this name.
 * @param {Page} page
 * @param {File} pattern
 * @param {File[]} ruleFiles
 * @param {Arrival["how"]} how
 * @returns {Promise<boolean>} whether it opened
 */
async function openBesideRules(page, pattern, ruleFiles, how) {
  const open = () => openFile(page, pattern, pattern.name, how);
  if (await open()) return true;
  const needed = ruleFiles.find(({ name }) => name === `${waiting?.rule}.rule`);
  const kept = needed ? await keepRuleFile(page, needed) : [];
  return kept.length > 0 && open();
}

/**
 * @param {Page} page
 * @param {string} hash The fragment of a share link.
 * @returns {Promise<boolean>} whether it opened
 */
export async function openLink(page, hash) {
  try {
    await page.engine.openLink(recordInShareLink(hash));
    return true;
  } catch (error) {
    const isCut = error instanceof Error && /cut short/.test(error.message);
    showError(isCut ? "it is cut short or damaged; ask for the whole link" : error, "Could not open this link");
    return false;
  }
}

/**
 * The fragment of the share link that a text starts with, if it does. The link may be to any copy of the site.
 * @param {string} text
 */
function shareLinkIn(text) {
  const fragment = /^\s*[<("']?(?:https?:\/\/[^\s#]+)?(#v\d.*)/s.exec(text)?.[1];
  // Mail programs break a long link into lines.
  const joined = fragment?.replace(/\r?\n/g, "");
  return joined && isShareLink(joined) ? joined : undefined;
}

/**
 * Opens the text of a file, or a share link.
 * @param {Page} page
 * @param {string} text
 * @param {"open" | "paste"} how
 */
export function openText(page, text, how) {
  const hash = shareLinkIn(text);
  if (hash) {
    expireToast();
    return openLink(page, hash);
  }
  dismissToast();
  return openFile(page, new Blob([text]), "that text", how);
}
