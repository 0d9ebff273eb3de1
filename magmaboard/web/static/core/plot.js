// A small line plot, with a dashed line to compare with.

import { h } from "./dom.js";

const [LEFT, RIGHT, TOP, BOTTOM] = [30, 310, 12, 128];

/**
 * @param {object} plot
 * @param {string} plot.label What it shows, for a screen reader.
 * @param {string[]} plot.across The words under its left end, its middle and its right end.
 * @param {string} plot.up
 * @param {number[]} plot.values
 * @param {(number | null)[]} plot.guide
 * @param {number[]} plot.dots The indices of the values to mark.
 * @param {number} [plot.cursor]
 */
export function plot({ label, across, up, values, guide, dots, cursor }) {
  const most = Math.max(1, ...values, ...guide.map(Number));
  const x = (/** @type {number} */ index) =>
    LEFT + (RIGHT - LEFT) * (values.length > 1 ? index / (values.length - 1) : 0.5);
  const y = (/** @type {number} */ value) => BOTTOM - ((BOTTOM - TOP) * value) / most;
  const points = (/** @type {(number | null)[]} */ series) =>
    series.flatMap((value, index) => (value === null ? [] : `${x(index)},${y(value)}`)).join(" ");
  const anchors = ["start", "middle", "end"];
  return h(
    "svg.plot",
    { viewBox: "0 0 320 150", role: "img", "aria-label": label },
    h("path.axes", { d: `M${LEFT} ${TOP}V${BOTTOM}H${RIGHT}` }),
    h("polyline.guide", { points: points(guide) }),
    h("polyline.line", { points: points(values) }),
    cursor !== undefined && h("path.cursor", { d: `M${x(cursor)} ${TOP}V${BOTTOM}` }),
    dots.map((index) => h("circle", { cx: x(index), cy: y(values[index]), r: 4 })),
    h("text", { x: LEFT - 6, y: TOP + 4, "text-anchor": "end" }, most),
    across.map((text, index) =>
      h("text", { x: LEFT + ((RIGHT - LEFT) * index) / 2, y: BOTTOM + 16, "text-anchor": anchors[index] }, text),
    ),
    h("text", { transform: `translate(${LEFT - 10} ${(TOP + BOTTOM) / 2}) rotate(-90)`, "text-anchor": "middle" }, up),
  );
}
