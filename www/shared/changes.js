// Colours only the entries of the view that differ from the last frame's. Most of a large screen does not.

/** @import { EntryBox } from "./board.js" */

/** Entries are compared this many at a time. */
const ENTRIES_PER_WORD = 4;

/** Remembers the entries that some pixels were coloured from. */
export class ColouredEntries {
  #last = new Uint32Array(0);
  #next = new Uint32Array(0);
  /** @type {Uint32Array | undefined} The colours that the pixels have, unless they have been given any other. */
  #colours;
  #columns = 0;

  /** Says that the pixels are no longer those that `colour` left. */
  forget() {
    this.#colours = undefined;
  }

  /**
   * Gives each pixel the colour of its entry.
   * @param {Uint8Array} entries
   * @param {number} columns
   * @param {Uint32Array} colours
   * @param {Uint32Array} pixels
   * @returns {EntryBox | undefined} A box of entries that holds all that changed, unless all were coloured afresh.
   */
  colour(entries, columns, colours, pixels) {
    const wordCount = Math.ceil(entries.length / ENTRIES_PER_WORD);
    const isAsLeft = colours === this.#colours && columns === this.#columns && wordCount === this.#last.length;
    const last = this.#last;
    const words = this.#next.length === wordCount ? this.#next : new Uint32Array(wordCount);
    new Uint8Array(words.buffer).set(entries);
    this.#last = words;
    this.#next = last;
    this.#colours = colours;
    this.#columns = columns;
    if (isAsLeft) return colourChanges({ entries, words, last }, columns, colours, pixels);
    for (let i = 0; i < entries.length; i++) pixels[i] = colours[entries[i]];
    return undefined;
  }
}

/**
 * @param {{ entries: Uint8Array, words: Uint32Array, last: Uint32Array }} view The entries, the same in words, and the
 *   words of the last frame.
 * @param {number} columns
 * @param {Uint32Array} colours
 * @param {Uint32Array} pixels
 * @returns {EntryBox}
 */
function colourChanges({ entries, words, last }, columns, colours, pixels) {
  let left = columns;
  let top = -1;
  let right = 0;
  let bottom = 0;
  for (let row = 0, start = 0; start < entries.length; row++, start += columns) {
    // A word may lie in two rows. Each of them then takes its own part.
    const end = start + columns;
    const endWord = Math.ceil(end / ENTRIES_PER_WORD);
    let first = Math.floor(start / ENTRIES_PER_WORD);
    while (first < endWord && words[first] === last[first]) first++;
    if (first === endWord) continue;
    let final = endWord - 1;
    while (words[final] === last[final]) final--;

    const from = Math.max(start, first * ENTRIES_PER_WORD);
    const to = Math.min(end, (final + 1) * ENTRIES_PER_WORD);
    for (let i = from; i < to; i++) pixels[i] = colours[entries[i]];
    left = Math.min(left, from - start);
    right = Math.max(right, to - start);
    if (top < 0) top = row;
    bottom = row + 1;
  }
  return top < 0 ? [0, 0, 0, 0] : [left, top, right, bottom];
}
