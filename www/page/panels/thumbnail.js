// A pattern's thumbnail in a list.

/** @import { Thumbnail } from "../../gliderport.js" */

const SVG = "http://www.w3.org/2000/svg";
/** A thumbnail spans at least this many cells, so that a block does not fill it. */
const MIN_SIDE = 5;
/** This many empty cells lie on each side of the pattern. */
const MARGIN = 1;
/** In a thumbnail of fewer cells a side than this, the cells are large enough to have a gap between them. */
const MIN_GAPLESS_SIDE = 24;
/** A cell with a gap round it is drawn at this share of its width. */
const GAPPED_CELL = 0.9;

/** @param {Thumbnail} thumbnail */
export function thumbnailOf({ width, height, entries }) {
  const side = Math.max(width, height, MIN_SIDE) + 2 * MARGIN;
  const size = side < MIN_GAPLESS_SIDE ? GAPPED_CELL : 1;
  let outline = "";
  entries.forEach((entry, i) => {
    if (entry) outline += `M${i % width} ${Math.floor(i / width)}h${size}v${size}h-${size}z`;
  });
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("class", "thumbnail");
  svg.setAttribute("aria-hidden", "true");
  svg.setAttribute("viewBox", `${(width - side) / 2} ${(height - side) / 2} ${side} ${side}`);
  svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", outline);
  return svg;
}
