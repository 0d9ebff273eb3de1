// Translucent pyramids, seen from the front and a little above. One square of a board is 100 units wide.

import { h } from "../core/dom.js";
import { remembered } from "../core/remembered.js";

/** By the letters that records use. "?" is a piece whose colour the board does not know. */
export const COLOURS = {
  R: { name: "red", light: "#ff8577", body: "#ee2b35", dark: "#8f0f1e", ink: "#fff" },
  O: { name: "orange", light: "#ffc777", body: "#ff8a14", dark: "#ad4a00", ink: "#2b1200" },
  Y: { name: "yellow", light: "#fffbb0", body: "#ffe026", dark: "#b39200", ink: "#2b2300" },
  G: { name: "green", light: "#93f2a0", body: "#22b94e", dark: "#0a652b", ink: "#02210c" },
  C: { name: "cyan", light: "#c2fbff", body: "#35d6ea", dark: "#0a8096", ink: "#00262d" },
  B: { name: "blue", light: "#86abff", body: "#2a5df0", dark: "#12298f", ink: "#fff" },
  P: { name: "purple", light: "#d79bff", body: "#9a3be0", dark: "#511487", ink: "#fff" },
  K: { name: "black", light: "#5a5a66", body: "#17171c", dark: "#030304", ink: "#fff" },
  W: { name: "white", light: "#ffffff", body: "#f1ede6", dark: "#a9a49d", ink: "#211d1a" },
  T: { name: "clear", light: "#ffffffa0", body: "#cfe3ee48", dark: "#9db8c838", ink: "#fff" },
  "?": { name: "unknown", light: "#a59c96", body: "#6d645f", dark: "#3d3633", ink: "#fff" },
};
export const SIZES = { 1: "small", 2: "medium", 3: "large" };

// Half the base's width, and the letter's height.
const SHAPES = { 1: { half: 21, type: 17 }, 2: { half: 28, type: 22 }, 3: { half: 36, type: 26 } };
const STEEPNESS = 1.94;

export function colourOf(letter) {
  return COLOURS[letter] ?? COLOURS["?"];
}

/**
 * A pyramid of 1 to 3 pips, with the middle of its base at (x, y).
 *
 * `under` draws it as the lower piece of a nest: fainter, with its letter down on the skirt that still shows.
 */
export const pyramid = remembered(drawPyramid);

function drawPyramid(letter, pips, { x = 0, y = 0, under = false, lettered = true } = {}) {
  const id = paintId(letter);
  const { half, type } = SHAPES[pips];
  const at = (across, down) => `${(across * half).toFixed(1)},${(down * half).toFixed(1)}`;
  const [left, front, right, back, apex] = [
    at(-1, 0.1),
    at(0.46, 0.3),
    at(1, -0.1),
    at(-0.46, -0.3),
    at(0, -STEEPNESS),
  ];
  const { light, ink } = colourOf(letter);
  const text = under
    ? { x: -0.25 * half, y: 0.08 * half, "font-size": 0.46 * half }
    : { x: -0.19 * half, y: -0.2 * half, "font-size": type };
  return h(
    "g.pyramid",
    { class: under && "under", transform: `translate(${x} ${y})` },
    h("path.shadow", { d: `M${left}L${at(-0.93, 0.22)} ${at(0.44, 0.43)} ${at(0.96, 0.05)} ${right} ${back}z` }),
    h("path.face", { d: `M${apex}L${left} ${front}z`, fill: `url(#front-${id})` }),
    h("path.face", { d: `M${apex}L${front} ${right}z`, fill: `url(#side-${id})` }),
    h("path.far", { d: `M${apex}L${back} ${left}M${back}L${right}`, stroke: light }),
    h("path.gleam", { d: `M${apex}L${at(-0.86, 0.06)} ${at(-0.5, 0.1)}z`, fill: "url(#gleam)" }),
    h("path.edge", { d: `M${apex}L${left} ${front} ${right}zL${front}`, stroke: letter === "K" ? "#a3a3b2" : light }),
    !under && h("path.pips", { d: pipMarks(pips, half), stroke: ink }),
    lettered && h("text.letter", { ...text, fill: ink }, letter),
  );
}

/** A pyramid by itself, for a button or a list. */
export function pyramidIcon(letter, pips = 2) {
  return h("svg.piece", { viewBox: "-44 -70 88 88", "aria-hidden": true }, pyramid(letter, pips, { y: 7 * pips - 18 }));
}

/** The gradients that every pyramid is filled with. The shell draws them once. */
export function paints() {
  const gradient = (id, x2, stops) =>
    h(
      "linearGradient",
      { id, x2, y2: 1 },
      stops.map(([offset, colour]) => h("stop", { offset, "stop-color": colour })),
    );
  return h(
    "svg.unseen",
    { "aria-hidden": true },
    gradient("gleam", 0, [
      [0, "#ffffffb0"],
      [1, "#ffffff00"],
    ]),
    Object.entries(COLOURS).map(([letter, { light, body, dark }]) => [
      gradient(`front-${paintId(letter)}`, 0.25, [
        [0, light],
        [0.6, body],
        [1, body],
      ]),
      gradient(`side-${paintId(letter)}`, 0.4, [
        [0, body],
        [0.75, dark],
      ]),
    ]),
  );
}

/** A design's 25 letters, rank 5 first, as a small patchwork. */
export function swatch(design) {
  const patch = (letter, index) =>
    h("rect", {
      x: (index % 5) * 10 + 0.5,
      y: Math.floor(index / 5) * 10 + 0.5,
      width: 9,
      height: 9,
      rx: 2,
      fill: colourOf(letter).body,
    });
  return h("svg.swatch", { viewBox: "-2 -2 54 54", "aria-hidden": true }, design.match(/[A-Z?]/g).map(patch));
}

function paintId(letter) {
  return letter in COLOURS && letter !== "?" ? letter : "unknown";
}

function pipMarks(pips, half) {
  return Array.from(
    { length: pips },
    (_, pip) => `M${0.3 * half - 4.2 * pip},${0.28 * half - 3.2 - 0.57 * pip}v-2`,
  ).join("");
}
