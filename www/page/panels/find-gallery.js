// The gallery of what a search has found, the rarest first.

/** @import { Discoveries, Find, Thumbnail } from "../../lab/lab.js" */
import { byId, make, onClick, setText } from "../../shared/dom.js";
import { formatCount } from "../../shared/numbers.js";
import { thumbnailOf } from "./thumbnail.js";

/** The gallery shows this many finds at first, and so many more each time that it is asked. */
const PAGE = 120;
/** At most this many lively finds are shown above it. */
const MOST_LIVELY = 3;
/** After the pointer has moved on the finds, they keep their places for this many milliseconds. */
const STILL_MS = 3000;

/** @type {Record<string, (found: Discoveries) => Find[]>} What each button above the gallery shows, by its name. */
const KINDS = {
  All: ({ finds }) => finds,
  Oscillators: ({ finds }) => finds.filter(({ kind }) => kind === "oscillator"),
  Spaceships: ({ finds }) => finds.filter(({ kind }) => kind === "spaceship"),
  "Still lifes": ({ finds }) => finds.filter(({ kind }) => kind === "stillLife"),
  "Unusual soups": ({ finds, longLived }) => [...finds.filter(({ kind }) => kind === "soup"), ...longLived],
};

/**
 * @typedef {object} Options
 * @property {(find: Find) => Thumbnail} thumbnailOf
 * @property {(find: Find) => unknown} onChoose
 */

/** A list whose items are kept from one refresh to the next, so that the focus and a press stay with their find. */
class FindList {
  #element;
  #options;
  #partsOf;
  /** @type {Map<string, { item: HTMLElement, count: HTMLElement }>} */
  #cards = new Map();

  /**
   * @param {string} id
   * @param {Options} options
   * @param {(find: Find, count: HTMLElement) => HTMLElement[]} partsOf What a card shows below its title.
   */
  constructor(id, options, partsOf) {
    this.#element = byId(id);
    this.#options = options;
    this.#partsOf = partsOf;
  }

  clear() {
    this.#cards.clear();
    this.#element.replaceChildren();
  }

  /** @param {Find[]} finds Those that have no card are left out. */
  updateCounts(finds) {
    for (const { key, count } of finds) {
      const card = this.#cards.get(key);
      if (card && count) setText(card.count, `× ${formatCount(count)}`);
    }
  }

  /** @param {Find[]} finds */
  arrange(finds) {
    const cards = new Map(finds.map((find) => [find.key, this.#cards.get(find.key) ?? this.#card(find)]));
    for (const [key, { item }] of this.#cards) if (!cards.has(key)) item.remove();
    let next = this.#element.firstElementChild;
    for (const { item } of cards.values()) {
      if (item === next) next = item.nextElementSibling;
      else this.#element.insertBefore(item, next);
    }
    this.#cards = cards;
  }

  /** @param {Find} find */
  #card(find) {
    const count = make("span", { className: "count" });
    const picture = thumbnailOf(this.#options.thumbnailOf(find));
    const button = make("button", { type: "button", title: find.key, onclick: () => this.#options.onChoose(find) });
    button.append(picture, make("b", {}, find.title), ...this.#partsOf(find, count));
    return { item: make("li", {}, button), count };
  }
}

export class FindGallery {
  #all;
  #lively;
  #root = "";
  /** @type {Discoveries | undefined} */
  #found;
  #kind = "All";
  #mostShown = PAGE;
  #lastPointedAt = -Infinity;

  /** @param {Options} options */
  constructor(options) {
    this.#all = new FindList("discover-list", options, ({ description, rarity }, count) => [
      count,
      make("small", {}, description),
      make("small", {}, rarity ?? ""),
    ]);
    this.#lively = new FindList("discover-lively", options, (_, count) => [count]);
    for (const kind of Object.keys(KINDS)) {
      const button = make("button", { type: "button", className: "outlined" }, kind);
      button.onclick = () => this.#chooseKind(kind);
      byId("discover-kinds").append(button);
    }
    this.#chooseKind(this.#kind);
    onClick("discover-more", () => {
      this.#mostShown += PAGE;
      this.#arrange();
    });
    for (const type of ["pointerdown", "pointermove"]) {
      byId("discover-finds").addEventListener(type, () => {
        this.#lastPointedAt = performance.now();
      });
    }
  }

  /**
   * @param {string} root It tells one search from another.
   * @param {Discoveries} found
   * @param {boolean} isRunning While it is, finds do not move from under the pointer or the focus.
   */
  show(root, found, isRunning) {
    if (root !== this.#root) {
      this.#all.clear();
      this.#lively.clear();
    }
    const isPointedAt = performance.now() - this.#lastPointedAt < STILL_MS;
    const isInUse = isPointedAt || byId("discover-finds").querySelector("li :focus-visible") !== null;
    const keepsPlaces = isRunning && isInUse && root === this.#root;
    this.#root = root;
    this.#found = found;
    byId("discover-finds").hidden = found.soups === "0";
    if (keepsPlaces) this.#updateCounts(found);
    else this.#arrange();
  }

  /** @param {string} kind */
  #chooseKind(kind) {
    this.#kind = kind;
    this.#mostShown = PAGE;
    for (const button of byId("discover-kinds").children) {
      button.setAttribute("aria-pressed", String(button.textContent === kind));
    }
    this.#arrange();
  }

  #arrange() {
    if (!this.#found) return;
    const finds = KINDS[this.#kind](this.#found);
    this.#all.arrange(finds.slice(0, this.#mostShown));
    byId("discover-more").hidden = finds.length <= this.#mostShown;
    // The commonest are taken, since those keep their places as the search goes on.
    const lively = this.#found.finds.filter(({ isLively }) => isLively).slice(-MOST_LIVELY);
    this.#lively.arrange(lively.sort((a, b) => a.kind.localeCompare(b.kind) || a.key.localeCompare(b.key)));
    this.#updateCounts(this.#found);
  }

  /** @param {Discoveries} found */
  #updateCounts({ finds }) {
    this.#all.updateCounts(finds);
    this.#lively.updateCounts(finds);
  }
}
