import type { Area, InitInput, Universe } from "./gliderport.js";

/** Loads this second module once: the package's own copy, unless you give another. The engine has its own `init`. */
export default function init(source?: { module_or_path: InitInput | Promise<InitInput> }): Promise<void>;

/** Loads it once, without waiting. */
export function initSync(source: { module: BufferSource | WebAssembly.Module }): void;

/** What a whole pattern becomes. Later releases may know more kinds. */
export type Kind =
  "extinct" | "still life" | "oscillator" | "spaceship" | "gun" | "puffer" | "rake" | "ash" | "unknown";

export interface ObjectCount {
  /** Catagolue's code for the object. */
  apgcode: string | null;
  name: string | null;
  count: number;
}

/** What `life identify --json` prints. */
export interface Identity {
  kind: Kind;
  /** The generations after which it repeats. It is `null`, like `dx` and `dy`, if it is extinct or unknown. */
  period: number | null;
  /** How far it moves right in a period. */
  dx: number | null;
  /** How far it moves down in a period. */
  dy: number | null;
  /** The first generation at which this holds, in decimal. */
  since: string | null;
  apgcode: string | null;
  name: string | null;
  /** What a gun, a puffer or a rake adds in each period. */
  emits?: ObjectCount[];
  /**
   * The mean number of cells that change in a generation. It and the next four are there for a still life, an oscillator
   * or a spaceship, unless the rule has B0 or measuring them would take over a second.
   */
  heat?: number;
  /** The rotor's share of the rotor and the stator together. A spaceship has neither. */
  volatility?: number | null;
  /** How many cells change at some time. */
  rotor?: number | null;
  /** How many live cells never change. */
  stator?: number | null;
  /** The generations after which it first looks the same, if it may be turned or mirrored. */
  mod?: number | null;
}

/** What `life census --json` prints. */
export interface Census {
  /** The first generation at which it is only these objects, in decimal, or `null` if it was not seen to settle. */
  settled: string | null;
  /** The most common come first. */
  objects: ObjectCount[];
}

/** Runs a copy until it is known what it becomes. After five to ten seconds with no proof, the kind is `unknown`. */
export function identify(universe: Universe): Identity;

/** Runs a copy until it settles, for five to ten seconds at most, and counts what is left. */
export function census(universe: Universe): Census;

export interface PngOptions {
  /** The cells to show. By default they are a small grid, or else the live cells of every frame. */
  area?: Area;
  /** The pixels along a side of one cell. By default it is up to 16, and less for a large pattern. */
  cell?: number;
  /** The colour of dead cells, as `#rrggbb`. */
  dead?: string;
  /** The same for the cells in state 1. */
  live?: string;
  /** The same for grid lines. */
  line?: string;
}

export interface GifOptions extends PngOptions {
  /** By default it is one loop of a gun or of a pattern that repeats, and otherwise 100. */
  frames?: number;
  /** The generations from one frame to the next. By default it is 1. */
  step?: number | bigint;
  /** The milliseconds for which each frame shows. By default it is 100. */
  delay?: number;
}

/** Draws the current generation, with its labels, and returns the file. */
export function png(universe: Universe, options?: PngOptions): Uint8Array<ArrayBuffer>;

/** Draws a copy as it runs, and returns a GIF that loops. */
export function gif(universe: Universe, options?: GifOptions): Uint8Array<ArrayBuffer>;

export interface LibraryEntry {
  /** What `openNamed` opens it by. */
  name: string;
  /** What it is, such as "Still life". */
  kind: string;
  /** A sentence on why it is worth opening, or one that gives its apgcode. */
  about: string;
  /** Who found it and when, as far as that is certain. */
  credit: string | null;
}

/** Opens a pattern of the library, an object by its usual name, or an apgcode. It throws, with near names, if there is none. */
export function openNamed(name: string): Universe;

/** The library's patterns that match every word, the best first, and then the named objects that do. */
export function searchLibrary(words?: string): LibraryEntry[];

export interface SoupOptions {
  /** A rule of two states, by its notation or its name. By default it is Life. */
  rule?: string;
  /** One of apgsearch's symmetries, such as `D8_1`. By default it is `C1`, which is none. */
  symmetry?: string;
}

export interface SearchOptions extends SoupOptions {
  /** A soup's id is this text and then its number. */
  root: string;
  /** The number of the first soup. By default it is 0. */
  from?: number | bigint;
  /** How many soups to search. */
  soups: number | bigint;
}

/** What some soups left, as in the file of `life search`. Numbers that can pass 2^53 are decimal strings. */
export interface SearchReport {
  version: number;
  rule: string;
  symmetry: string;
  root: string;
  /** How many soups it covers. */
  soups: string;
  /** Which soups those are, in rising order. */
  ranges: { from: string; soups: string }[];
  /** Whether more than a tenth of them exploded. */
  explosive: boolean;
  /** The most common come first. The samples are the ids of the first ten soups that left one. */
  objects: { apgcode: string; name: string | null; count: number; samples: string[] }[];
  /** The ten soups that took longest to settle, the longest first. */
  longest: { id: string; lifespan: string }[];
}

/** Runs soups on this thread, and counts what they leave. It ends after 200 soups if they all explode. */
export function search(options: SearchOptions): SearchReport;

/** Adds reports up. It throws if they overlap, or differ in rule, symmetry or root. */
export function mergeReports(reports: Iterable<SearchReport>): SearchReport;

/** Opens the soup that has an id in a search. */
export function openSoup(id: string, options?: SoupOptions): Universe;
