// The graph of the run's population.

import { byId, make, onClick, setPressed, setText } from "../../shared/dom.js";
import { shownCount, shownRoughly } from "../../shared/numbers.js";
/** @import { Page } from "../core/page.js" */
import uPlot from "../../vendor/uplot/uPlot.esm.js";
import { download } from "../files/save.js";

/** The least time between two refreshes. */
const REFRESH_MS = 100;
/** A click within this many CSS pixels of a sample means that sample. */
const SNAP = 4;

/** @param {Page} page */
export async function setUp(page) {
  await new Promise((onload, onerror) => {
    document.head.append(make("link", { rel: "stylesheet", href: "vendor/uplot/uPlot.min.css", onload, onerror }));
  }).catch(() => Promise.reject(new Error("its style sheet did not load")));
  const graph = new Graph(page);
  onClick("graph-log", () => {
    graph.isLog = !graph.isLog;
    setPressed("graph-log", graph.isLog);
    graph.build();
  });
  onClick("graph-csv", async () => download("population.csv", await page.ask("graph", "bytes")));
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => graph.build());
  new ResizeObserver(() => graph.build()).observe(byId("plot"));
  page.watchValue(
    ({ generation, revision }) => [generation, revision],
    () => graph.refresh(),
  );
  return () => graph.refresh();
}

class Graph {
  isLog = false;
  #page;
  /** @type {uPlot | undefined} */
  #plot;
  /** @type {string[][]} Each a generation and its population, in decimal. */
  #samples = [];
  /** The x axis counts from this generation, so that it stays exact in a run that starts late. */
  #first = 0n;
  #isStale = false;
  #isRefreshing = false;

  /** @param {Page} page */
  constructor(page) {
    this.#page = page;
  }

  async refresh() {
    this.#isStale = true;
    if (this.#isRefreshing) return;
    this.#isRefreshing = true;
    try {
      while (this.#isStale && this.#page.panels.isOpen("graph")) {
        this.#isStale = false;
        this.#show(new TextDecoder().decode(await this.#page.ask("graph", "bytes")));
        await new Promise((resume) => setTimeout(resume, REFRESH_MS));
      }
    } finally {
      this.#isRefreshing = false;
    }
  }

  /** @param {string} csv */
  #show(csv) {
    const [, ...lines] = csv.trim().split("\n");
    this.#samples = lines.map((line) => line.split(","));
    this.#first = BigInt(this.#samples[0]?.[0] ?? 0);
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
    const [nearest] = this.#samples[plot.posToIdx(left)] ?? [];
    if (!nearest) return;
    const x = Math.max(0, Math.round(plot.posToVal(left, "x")));
    const isNear = Math.abs(plot.valToPos(this.#x(nearest), "x") - left) < SNAP;
    const isPastEnd = x >= plot.data[0][plot.data[0].length - 1];
    this.#page.send({ goTo: isNear || isPastEnd ? nearest : String(this.#first + BigInt(x)) }, "Could not go there");
  }

  /** @param {string} generation */
  #x(generation) {
    return Number(BigInt(generation) - this.#first);
  }

  /** @returns {uPlot.AlignedData} */
  #data() {
    // A log scale has no place for 0, so that leaves a gap.
    const y = (/** @type {string} */ population) => (this.isLog && population === "0" ? null : Number(population));
    return [this.#samples.map(([generation]) => this.#x(generation)), this.#samples.map((sample) => y(sample[1]))];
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
      values: (_, ticks) => ticks.map((tick) => (Number.isInteger(tick) ? label(Number(start()) + tick) : "")),
    });
    /** @type {uPlot.Scale} */
    const y = this.isLog
      ? { distr: 3, range: (_, __, most) => [1, 10 ** Math.ceil(Math.log10(Math.max(10, most)))] }
      : { range: (_, __, most) => [0, Math.max(5, most * 1.08)] };
    const decades = (/** @type {uPlot} */ plot) => {
      const most = Math.round(Math.log10(plot.scales.y.max ?? 10));
      const stride = Math.ceil(most / 6);
      return Array.from({ length: Math.floor(most / stride) + 1 }, (_, i) => 10 ** (i * stride));
    };
    return {
      width: holder.clientWidth,
      height: holder.clientHeight,
      padding: [10, 14, 0, 0],
      legend: { show: false },
      cursor: { y: false, drag: { x: false, y: false } },
      scales: { x: { time: false, range: (_, __, last) => [0, Math.max(10, last)] }, y },
      axes: [
        { ...axis(() => this.#first), size: 26, space: 60 },
        { ...axis(() => 0n), size: 42, ...(this.isLog && { splits: decades, filter: (_, ticks) => ticks }) },
      ],
      series: [{}, { stroke: colour("accent"), fill: `${colour("accent")}1c`, width: 1.5, points: { size: 4 } }],
      hooks: { draw: [(plot) => this.#markNow(plot, colour("board-mark"))], setCursor: [(plot) => this.#read(plot)] },
    };
  }

  /**
   * Draws a line at the generation on the board.
   * @param {uPlot} plot
   * @param {string} colour
   */
  #markNow(plot, colour) {
    const x = plot.valToPos(this.#x(this.#page.status?.generation ?? "0"), "x", true);
    const { ctx, bbox } = plot;
    ctx.save();
    ctx.fillStyle = colour;
    ctx.fillRect(Math.round(Math.min(x, bbox.left + bbox.width)), bbox.top, Math.ceil(uPlot.pxRatio), bbox.height);
    ctx.restore();
    this.#read(plot);
  }

  /**
   * Puts the sample under the pointer in words, or else the highest.
   * @param {uPlot} plot
   */
  #read(plot) {
    if (!this.#samples.length) return;
    const pointed = this.#samples[plot.cursor.idx ?? -1];
    const sample = pointed ?? this.#samples.reduce((a, b) => (Number(b[1]) > Number(a[1]) ? b : a));
    const [generation, population] = sample.map(shownCount);
    const figures = `${pointed ? "Population" : "Highest counted:"} ${population} at generation ${generation}.`;
    setText(byId("graph-reading"), `${figures} Click or tap the graph to go to a generation.`);
  }
}

/** @param {number} tick */
function label(tick) {
  if (tick >= 1e15) return tick.toExponential(1).replace(/\.0|\+/g, "");
  return tick < 10_000 ? String(tick) : shownRoughly(tick);
}
