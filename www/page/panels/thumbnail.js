// A pattern's thumbnail in a list.

/** @import { Thumbnail } from "../../gliderport.js" */

const SVG = "http://www.w3.org/2000/svg";

/** @param {Thumbnail} thumbnail */
export function thumbnailOf({ width, height, entries }) {
  const side = Math.max(width, height, 5) + 2;
  // Large cells get a gap between them.
  const size = side < 24 ? 0.9 : 1;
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
