// The graph of the run's population.

/** @import { PopulationGraph } from "../../gliderport.js" */
/** @import { Page } from "../core/page.js" */
import { byId, make, onClick, setPressed, setText } from "../../shared/dom.js";
import { formatCompact, formatCount } from "../../shared/numbers.js";
import uPlot from "../../vendor/uplot/uPlot.esm.js";
import { coalesced } from "../ui/coalesced.js";
import { download } from "../ui/download.js";
import { showError } from "../ui/toast.js";

/** @typedef {{ generation: string, population: string }} Sample Both are in decimal, so that they stay exact. */
/** @typedef {{ x: number, sample?: Sample }} Point One with no sample breaks the curve. */

/** At least this many milliseconds pass between two refreshes, so that the graph takes little time from play. */
const REFRESH_MS = 100;
/** A click within this many CSS pixels of a sample means that sample. */
const SNAP_DISTANCE = 4;
/** The axes span at least this much, so that the first few samples are not stretched across the plot. */
const MIN_SPAN = { generations: 10, population: 5, logPopulation: 10 };
/** The linear scale reaches this many times the highest population, so that the curve stays clear of the top. */
const HEADROOM = 1.08;
/** The log scale labels at most this many steps, which is what fits the plot's height. */
const MAX_LOG_STEPS = 6;
/** This is uPlot's code for a logarithmic scale. */
const LOG_DISTRIBUTION = 3;
/** The area under the curve has this opacity, as the last two digits of a hex colour. */
const AREA_ALPHA = "1c";
/** From this value a tick's label is shortened to a form such as 10K, to fit beside the axis. */
const MIN_COMPACT_TICK = 10_000;
/** From this value a tick's label is a power of ten, because the compact forms end at trillions. */
const MIN_EXPONENT_TICK = 1e15;

/** @returns {Promise<unknown>} */
function loadStyleSheet() {
  return new Promise((resolve, reject) => {
    const link = make("link", { rel: "stylesheet", href: "vendor/uplot/uPlot.min.css" });
    link.onload = resolve;
    link.onerror = () => reject(new Error("its style sheet did not load"));
    document.head.append(link);
  });
}

/** @param {Page} page */
export async function setUp(page) {
  await loadStyleSheet();
  const graph = new Graph(page);
  onClick("graph-log", () => {
    graph.isLog = !graph.isLog;
    setPressed("graph-log", graph.isLog);
    graph.build();
  });
  onClick("graph-csv", () => graph.download().catch((error) => showError(error, "Could not save")));
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => graph.build());
  new ResizeObserver(() => graph.build()).observe(byId("plot"));
  page.engine.watchValue(
    ({ board, generation, changeCount }) => [board, generation, changeCount],
    () => graph.refresh(),
  );
  return () => graph.refresh();
}

/** @type {uPlot.Scale} */
const GENERATION_SCALE = { time: false, range: (_plot, _min, max) => [0, Math.max(MIN_SPAN.generations, max)] };

/** @type {uPlot.Scale} */
const LINEAR_SCALE = { range: (_plot, _min, max) => [0, Math.max(MIN_SPAN.population, max * HEADROOM)] };

/** @type {uPlot.Scale} It runs from 1 to a power of ten. */
const LOG_SCALE = {
  distr: LOG_DISTRIBUTION,
  range: (_plot, _min, max) => {
    const decades = Math.ceil(Math.log10(Math.max(MIN_SPAN.logPopulation, max)));
    return [1, 10 ** decades];
  },
};

/**
 * The powers of ten that the log scale labels.
 * @param {uPlot} plot
 */
function logTicks(plot) {
  const decades = Math.round(Math.log10(plot.scales.y.max ?? MIN_SPAN.logPopulation));
  const stride = Math.ceil(decades / MAX_LOG_STEPS);
  return Array.from({ length: Math.floor(decades / stride) + 1 }, (_, i) => 10 ** (i * stride));
}

class Graph {
  isLog = false;
  #page;
  /** @type {uPlot | undefined} */
  #plot;
  /** @type {Point[]} */
  #points = [];
  /** The x axis counts from this generation, so that it stays exact in a run that starts late. */
  #first = 0n;
  #isCounting = false;
  refresh = coalesced(() => this.#fetch(), REFRESH_MS);

  /** @param {Page} page */
  constructor(page) {
    this.#page = page;
  }

  /** Shows the graph, and goes on while the engine fills it in. During play it is filled in a little at each refresh. */
  async #fetch() {
    const { engine, panels } = this.#page;
    let wantsMore = true;
    while (wantsMore && panels.isOpen("graph")) {
      this.#show(await engine.ask("graph", "graph"));
      wantsMore = this.#isCounting && !engine.status?.playing;
    }
  }

  /** Waits for the count, so that the file has all that the graph will. */
  async download() {
    const { engine } = this.#page;
    let graph = await engine.ask("graph", "graph");
    while (graph.isCounting && !engine.status?.playing) graph = await engine.ask("graph", "graph");
    download("population.csv", graph.csv);
  }

  /** @param {PopulationGraph} graph */
  #show({ csv, longestLine, isCounting, last }) {
    const [, ...lines] = new TextDecoder().decode(csv).trim().split("\n");
    const samples = lines.map((line) => {
      const [generation, population] = line.split(",");
      return { generation, population };
    });
    this.#first = BigInt(samples[0]?.generation ?? 0);
    this.#isCounting = isCounting;
    const ends = [...samples.map((sample) => ({ x: this.#x(sample.generation), sample })), { x: this.#x(last) }];
    this.#points = withGaps(ends, longestLine);
    this.#plot?.setData(this.#data());
  }

  /** Makes the plot anew, for the size, the scale and the colours in force. */
  build() {
    const holder = byId("plot");
    if (!holder.clientWidth) return;
    this.#plot?.destroy();
    const plot = new uPlot(this.#options(holder), this.#data(), holder);
    // uPlot swallows a click that ends a small drag.
    plot.over.addEventListener("pointerup", (event) => {
      if (event.button === 0) this.#goTo(plot, event.clientX - plot.over.getBoundingClientRect().left);
    });
    this.#plot = plot;
  }

  /**
   * Goes to the sample at a place, or to the generation there if the run leapt over it.
   * @param {uPlot} plot
   * @param {number} left In CSS pixels.
   */
  #goTo(plot, left) {
    const nearest = this.#points[plot.posToIdx(left)];
    if (!nearest) return;
    const x = Math.max(0, Math.round(plot.posToVal(left, "x")));
    const isNear = Math.abs(plot.valToPos(nearest.x, "x") - left) < SNAP_DISTANCE;
    const end = this.#points[this.#points.length - 1].x;
    const snapped = isNear || x >= end ? nearest.sample?.generation : undefined;
    const generation = snapped ?? String(this.#first + BigInt(Math.min(x, end)));
    this.#page.engine.send({ goTo: generation }, "Could not go there");
  }

  /**
   * The value of a generation on the x axis.
   * @param {string} generation
   */
  #x(generation) {
    return Number(BigInt(generation) - this.#first);
  }

  /** @returns {uPlot.AlignedData} */
  #data() {
    const xs = this.#points.map(({ x }) => x);
    // A log scale has no place for 0, so that leaves a gap too.
    const ys = this.#points.map(({ sample }) => {
      const hasPlace = sample && !(this.isLog && sample.population === "0");
      return hasPlace ? Number(sample.population) : null;
    });
    return [xs, ys];
  }

  /**
   * @param {HTMLElement} holder
   * @returns {uPlot.Options}
   */
  #options(holder) {
    const colour = (/** @type {string} */ name) => getComputedStyle(holder).getPropertyValue(`--${name}`).trim();
    /** @type {(start: () => bigint) => uPlot.Axis} */
    const axis = (start) => ({
      stroke: colour("quiet"),
      font: "11px system-ui, sans-serif",
      grid: { stroke: colour("border"), width: 1 },
      ticks: { show: false },
      values: (_, ticks) => ticks.map((tick) => (Number.isInteger(tick) ? tickLabel(Number(start()) + tick) : "")),
    });
    return {
      width: holder.clientWidth,
      height: holder.clientHeight,
      padding: [10, 14, 0, 0],
      legend: { show: false },
      cursor: { y: false, drag: { x: false, y: false } },
      scales: { x: GENERATION_SCALE, y: this.isLog ? LOG_SCALE : LINEAR_SCALE },
      axes: [
        { ...axis(() => this.#first), size: 26, space: 60 },
        { ...axis(() => 0n), size: 42, ...(this.isLog && { splits: logTicks, filter: (_, ticks) => ticks }) },
      ],
      series: [
        {},
        { stroke: colour("accent"), fill: `${colour("accent")}${AREA_ALPHA}`, width: 1.5, points: { size: 4 } },
      ],
      hooks: {
        draw: [(plot) => this.#markNow(plot, colour("board-mark"))],
        setCursor: [(plot) => this.#showReading(plot)],
      },
    };
  }

  /**
   * Draws a line at the generation on the board.
   * @param {uPlot} plot
   * @param {string} colour
   */
  #markNow(plot, colour) {
    const x = plot.valToPos(this.#x(this.#page.engine.status?.generation ?? "0"), "x", true);
    const { ctx, bbox } = plot;
    ctx.save();
    ctx.fillStyle = colour;
    ctx.fillRect(Math.round(Math.min(x, bbox.left + bbox.width)), bbox.top, Math.ceil(uPlot.pxRatio), bbox.height);
    ctx.restore();
    this.#showReading(plot);
  }

  /**
   * Puts the sample under the pointer in words, or else the highest.
   * @param {uPlot} plot
   */
  #showReading(plot) {
    const samples = this.#points.flatMap(({ sample }) => sample ?? []);
    if (!samples.length) return;
    const pointed = this.#points[plot.cursor.idx ?? -1]?.sample;
    const sample = pointed ?? samples.reduce((a, b) => (Number(b.population) > Number(a.population) ? b : a));
    const generation = formatCount(sample.generation);
    const population = formatCount(sample.population);
    const figures = `${pointed ? "Population" : "Highest counted:"} ${population} at generation ${generation}.`;
    setText(byId("graph-reading"), `${figures} ${this.#hint(samples.length < this.#points.length)}`);
  }

  /** @param {boolean} hasGaps */
  #hint(hasGaps) {
    if (hasGaps && this.#isCounting) return "The gaps are being counted.";
    if (hasGaps) return "The gaps would take too long to count.";
    return "Click or tap the graph to go to a generation.";
  }
}

/**
 * Breaks the curve wherever two neighbours are too far apart for a line to be true.
 * @param {Point[]} points The last has no sample, and marks the end of the run.
 * @param {number} longestLine
 * @returns {Point[]}
 */
function withGaps(points, longestLine) {
  return points.flatMap((point, i) => {
    const distance = point.x - (points[i - 1]?.x ?? point.x);
    if (distance <= longestLine) return point.sample ? [point] : [];
    return point.sample ? [{ x: point.x - distance / 2 }, point] : [point];
  });
}

/** @param {number} tick */
function tickLabel(tick) {
  if (tick >= MIN_EXPONENT_TICK) return tick.toExponential(1).replace(/\.0|\+/g, "");
  return tick < MIN_COMPACT_TICK ? String(tick) : formatCompact(tick);
}
