// Writes text to the system's clipboard.

/**
 * Call it during the click or key press: Safari takes a promise of the text then, but not the text later.
 * @param {Promise<string>} text
 */
export async function writeClipboard(text) {
  // If the text cannot be made, that is the cause to report, and not the clipboard's failure that follows from it.
  const textError = text.then(
    () => undefined,
    (error) => error,
  );
  try {
    if (!navigator.clipboard) throw new Error("the browser allows the clipboard only on an https address");
    if (typeof ClipboardItem === "undefined") return await navigator.clipboard.writeText(await text);
    const blob = text.then((content) => new Blob([content], { type: "text/plain" }));
    // `textError` reports this rejection, which would otherwise count as unhandled.
    blob.catch(() => {});
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  } catch (error) {
    throw (await textError) ?? error;
  }
}
