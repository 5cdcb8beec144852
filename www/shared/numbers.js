// Numbers as the page shows them.

/** A count with more digits than this would not fit the counters on a phone. */
const MAX_FULL_DIGITS = 12;
const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/**
 * Writes a count in full, such as 1,103, or if it is too long as a power of ten, such as 1.1529e18.
 * @param {string} decimal
 */
export function formatCount(decimal) {
  const count = Number(decimal);
  if (decimal.length <= MAX_FULL_DIGITS) return count.toLocaleString("en");
  return count.toExponential(4).replace("+", "");
}

/**
 * Writes a number of things, such as "1 soup" or "2,000 soups".
 * @param {string} decimal
 * @param {string} noun
 */
export function counted(decimal, noun) {
  return `${formatCount(decimal)} ${noun}${decimal === "1" ? "" : "s"}`;
}

/**
 * Writes a number as three digits and a letter, such as 62.5K.
 * @param {number} value
 */
export function formatCompact(value) {
  return COMPACT.format(value);
}
