// Numbers as the page shows them.

const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/**
 * In full up to twelve digits, and beyond that as a power of ten.
 * @param {string} decimal
 */
export function shownCount(decimal) {
  return decimal.length <= 12
    ? Number(decimal).toLocaleString("en")
    : Number(decimal).toExponential(4).replace("+", "");
}

/**
 * Three digits and a letter, such as 62.5K.
 * @param {number} value
 */
export function shownRoughly(value) {
  return COMPACT.format(value);
}
