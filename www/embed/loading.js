// Loads the wasm module, and opens a <life-player>'s pattern in an engine of its own.

/** @import { Command, Reply, Screen } from "../gliderport.js" */
/** @import { Instance } from "../shared/frame.js" */
import init, { InternalApp } from "../gliderport.js";
import { whyUnsupported } from "../shared/browser-support.js";
import { fetchBlob } from "../shared/fetch-file.js";
import { addressAttribute } from "./attributes.js";

/** Each player's engine may hold at most this many MiB, so that many players fit on one page. */
const MEMORY_LIMIT_MIB = 96;

/** A failure that may pass, so that the same load is worth another try. */
export class DownloadError extends Error {}
/** Such a failure of the wasm module, and not of the pattern. */
export class ModuleError extends DownloadError {}

/** @type {() => ReturnType<typeof init>} */
let initModule = init;
/** @type {ReturnType<typeof init> | undefined} All the players on a page share one module. */
let module;

/**
 * Has the module come from elsewhere than the file beside the scripts.
 * @param {typeof initModule} load
 */
export function setModuleLoader(load) {
  initModule = load;
}

function loadModule() {
  module ??= initModule().catch((/** @type {Error} */ error) => {
    module = undefined;
    throw new ModuleError(`the engine did not load (${error.message})`);
  });
  return module;
}

/**
 * Whether the pattern is the tag's text, and not named by an attribute.
 * @param {Element} element
 */
export function playsItsText(element) {
  return !element.getAttribute("src") && !element.getAttribute("pattern");
}

/**
 * @param {Element} element
 * @param {AbortSignal} signal
 * @returns {Promise<Command>}
 */
async function openCommand(element, signal) {
  const src = element.getAttribute("src") && addressAttribute(element, "src");
  if (src) {
    const controller = new AbortController();
    signal.addEventListener("abort", () => controller.abort());
    const file = await fetchBlob(src, controller).catch((/** @type {Error} */ error) => {
      throw new DownloadError(error.message);
    });
    return { open: new Uint8Array(await file.arrayBuffer()) };
  }
  const name = element.getAttribute("pattern");
  if (name) return { openEntry: name };
  const text = element.textContent;
  if (text?.trim()) return { open: new TextEncoder().encode(text) };
  if (element.hasAttribute("editable")) return "clear";
  throw new Error("there is no pattern; put one inside the tag, or give it a src or pattern attribute");
}

/**
 * Fails if the reply to a command says that no pattern was opened.
 * @param {Exclude<Reply, string>} reply
 * @param {Element} element
 */
function heed(reply, element) {
  if ("needsRule" in reply)
    throw new Error(`the pattern needs the rule file ${reply.needsRule}.rule; append it after the "!"`);
  if ("kept" in reply && !reply.kept.hasPattern) throw new Error("there is a rule file, but no pattern before it");
  const note = "kept" in reply ? reply.kept.note : "note" in reply && reply.note;
  // What a file warns of is for the page's author, and not for its readers.
  if (note) console.warn(note, element);
}

/**
 * Fails with a message for the user.
 * @param {Element} element
 * @param {() => Screen} screen
 * @param {AbortSignal} signal It ends the download of the pattern.
 * @returns {Promise<Instance>}
 */
export async function loadEngine(element, screen, signal) {
  const unsupported = whyUnsupported();
  if (unsupported) throw new Error(unsupported);
  const [{ memory }, open] = await Promise.all([loadModule(), openCommand(element, signal)]);
  const commands = [open];
  const rule = element.getAttribute("rule");
  if (rule) commands.push(rule.includes(":") ? { setRule: rule } : { setBaseRule: rule });
  const app = new InternalApp({ screen: screen(), memory: MEMORY_LIMIT_MIB });
  try {
    for (const command of commands) {
      const reply = app.apply(command);
      if (typeof reply === "object") heed(reply, element);
    }
    return { app, memory };
  } catch (error) {
    app.free();
    throw error;
  }
}
