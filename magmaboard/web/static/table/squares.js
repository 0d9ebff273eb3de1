// A square board of any size, with its ranks and files, LEDs and cue marks.

import { h } from "../core/dom.js";
import { cueMark } from "./cues.js";
import { led } from "./led.js";

const PITCH = 100;
const RIM = 24;

/** The squares in reading order, as records write them: the top rank first. */
export function squareNames(size) {
  return Array.from(
    { length: size * size },
    (_, index) => "abcdefghijklmnop"[index % size] + (size - Math.floor(index / size)),
  );
}

/**
 * `square(site)` returns `{ label, content, shade }`: words for what stands there, its drawing about (0, 0), and
 * optionally a class for the tile. `above` is drawn over the board, where a1's middle is (50, 100 × size − 50).
 */
export function squareBoard(hands, { size, label, square, above }) {
  const { board, cues } = hands.app.view;
  const side = size * PITCH;
  const places = squareNames(size).map((site, index) => ({
    site,
    x: (index % size) * PITCH + PITCH / 2,
    y: Math.floor(index / size) * PITCH + PITCH / 2,
  }));
  const drawSquare = ({ site, x, y }) => {
    const { label, content, shade } = square(site);
    return hands.site(
      site,
      { x, y, label },
      h("rect.reach", { x: -50, y: -50, width: 100, height: 100 }),
      h("rect.tile", { class: shade, x: -47.5, y: -47.5, width: 95, height: 95, rx: 11 }),
      h("g.standing", { transform: "scale(.95)", "aria-hidden": true }, content),
      cueMark(cues[site], { x: -32, y: -32 }),
    );
  };
  const coordinate = (text, x, y) => h("text.coordinate", { x, y }, text);
  return hands.board(
    { viewBox: `${-RIM} -10 ${side + RIM + 10} ${side + RIM + 10}`, label, first: places[places.length >> 1].site },
    h(
      "g",
      { "aria-hidden": true },
      places.slice(0, size).map(({ site, x }) => coordinate(site[0], x, side + RIM / 2 - 2)),
      places.filter(({ site }) => site[0] === "a").map(({ site, y }) => coordinate(site.slice(1), -RIM / 2 + 1, y)),
    ),
    places.map(drawSquare),
    places
      .filter(({ site }) => board.lit.includes(site))
      .map(({ site, x, y }) => led(site, { x: x + 30, y: y - 30, size: 6.5, glow: 48 })),
    above,
  );
}
