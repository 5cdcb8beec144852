// The ways in which a pattern leaves: as a download, or through the clipboard.

/** @import { Engine } from "../engine/engine.js" */
import { writeClipboard } from "../ui/clipboard.js";
import { download } from "../ui/download.js";
import { showError, showNote } from "../ui/toast.js";

/**
 * @param {Engine} engine
 * @param {string} format The file name's extension.
 */
export async function saveFile(engine, format) {
  try {
    const { name, bytes, warning } = await engine.ask({ write: format }, "file");
    download(name, bytes);
    if (warning) showNote(warning);
  } catch (error) {
    showError(error, "Could not save");
  }
}

/**
 * @param {Engine} engine
 * @param {string} format The file name's extension.
 */
export async function copyFile(engine, format) {
  try {
    const file = engine.ask({ write: format }, "file");
    await writeClipboard(file.then(({ bytes }) => new TextDecoder().decode(bytes)));
    showNote(`Copied. ${(await file).warning ?? ""}`);
  } catch (error) {
    showError(error, "Could not copy");
  }
}
