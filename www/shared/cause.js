// Errors in words.

/**
 * Why something failed, as the end of a sentence.
 * @param {unknown} error
 */
export function causeOf(error) {
  if (!(error instanceof Error)) return String(error);
  if (error.name === "QuotaExceededError") return "the browser's storage is full";
  return error.message || error.name;
}
