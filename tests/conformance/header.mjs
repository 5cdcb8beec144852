// Tells from a file's first lines what should become of it, without asking the program under test.

import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";

/**
 * How the rules of each other family look, and the words that a refusal must hold.
 * @type {[RegExp, string][]}
 */
const FAMILIES = [
  [/^\d*\/\d*\/\d+/, "Generations"],
  [/^R\d+,/, "Larger than Life"],
  [/Margolus/, "Margolus"],
  [/^W\d+$/i, "Wolfram"],
];

/**
 * @typedef {object} Header
 * @property {string} rule
 * @property {bigint} generation
 * @property {boolean} macrocell
 * @property {string} [refusal] The family that a refusal must name, unless the file is a two-state pattern.
 */

/**
 * @param {string} file
 * @returns {Header}
 */
export function readHeader(file) {
  const bytes = readFileSync(file);
  const isGzipped = bytes[0] === 0x1f;
  const text = (isGzipped ? gunzipSync(bytes) : bytes).toString("latin1");
  const rule = (text.match(/^x *=.*rule *= *(\S+)/m) ?? text.match(/^#R +(\S+)$/m))?.[1] ?? "B3/S23";
  const generation = BigInt(text.match(/^(?:#CXRLE.*Gen=|#G )(\d+)/m)?.[1] ?? 0);
  return { rule, generation, macrocell: text.startsWith("[M2]"), refusal: refusal(text, rule) };
}

/**
 * @param {string} text
 * @param {string} rule
 */
function refusal(text, rule) {
  if (text.startsWith("PK")) return "zip";
  if (text.startsWith("#MCell")) return "MCell";
  if (/^([BS][\d/]|MAP|LifeHistory)/.test(rule)) return undefined;
  return FAMILIES.find(([looks]) => looks.test(rule))?.[1] ?? "rule table";
}

/**
 * Whether the rule is B0 without the highest survival count, so that its background flashes.
 * @param {string} rule
 */
export function flashes(rule) {
  const [base] = rule.split(":");
  if (!base.startsWith("MAP")) return base.startsWith("B0") && !/S.*(8|6H|4V)$/.test(base);
  const bytes = Buffer.from(base.slice(3), "base64");
  // The first bit is the outcome where all cells are dead, and the last where all are live.
  return bytes[0] >= 0x80 && bytes[bytes.length - 1] % 2 === 0;
}
