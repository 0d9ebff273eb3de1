// A board of squares or hexes seen from above, and the places that lie beside it.

import { h } from "../core/dom.js";
import { button } from "../core/widgets.js";

const SIDES = ["n", "ne", "se", "s", "sw", "nw"];
const PITCH = 100;
const RADIUS = PITCH / Math.sqrt(3);

export const isCell = (site) => /^[a-z]\d+$/.test(site);
export const isOnBoard = (site) => /^[a-z]\d/.test(site);

/**
 * `look(site)` gives a site's `{ class, note, light, piece, turned }`, each optional, and `tap(site)` takes a tap.
 * `turns` turns a picture of hexes so many sides clockwise.
 */
export function picture({ label, shape, places, look, tap, turns = 0 }) {
  const hex = shape === "hex";
  const cells = places.filter(isCell);
  if (!cells.length) return null;
  const centres = new Map(cells.map((cell) => [cell, centre(cell, hex, turns)]));
  const [xs, ys] = [0, 1].map((axis) => [...centres.values()].map((at) => at[axis]));
  const margin = hex ? RADIUS + 8 : PITCH / 2;
  const [left, top] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
  const box = [left, top, Math.max(...xs) + margin - left, Math.max(...ys) + margin - top];
  const place = (site, ...parts) => {
    const [x, y] = centres.get(site.split(".")[0]);
    const onkeydown = (event) => {
      if (!["Enter", " "].includes(event.key)) return;
      event.preventDefault();
      tap(site);
    };
    return h(
      "g.place",
      {
        key: site,
        class: look(site).class,
        "data-place": site,
        transform: `translate(${x} ${y})`,
        role: "button",
        tabindex: 0,
        "aria-label": site,
        onclick: () => tap(site),
        onkeydown,
      },
      parts,
    );
  };
  const borders = places.filter((site) => isOnBoard(site) && SIDES.includes(site.split(".")[1]));
  return h(
    "svg.picture",
    { viewBox: box.join(" "), preserveAspectRatio: "xMidYMin", role: "group", "aria-label": label },
    cells.map((cell) => place(cell, face(cell, hex, look(cell), turns), ring(cell, places, look, turns))),
    borders.map((site) => place(site, border(SIDES.indexOf(site.split(".")[1]) + turns, look(site)))),
  );
}

/** The places that are not on the board itself, as buttons. */
export function besides({ places, look, tap }) {
  const chip = (site) => {
    const { class: kind, light } = look(site);
    return button([light && h("span.spark", { style: { color: light } }), site], () => tap(site), {
      key: site,
      class: kind,
      "data-place": site,
    });
  };
  return h("div.besides", places.filter((site) => !isOnBoard(site)).map(chip));
}

function centre(cell, hex, turns) {
  const [column, row] = [cell.charCodeAt(0) - 97, Number(cell.slice(1))];
  if (!hex) return [column * PITCH, -row * PITCH];
  const [x, y] = [column * 1.5 * RADIUS, -(row + (column % 2) / 2) * PITCH];
  const [sin, cos] = [Math.sin((turns * Math.PI) / 3), Math.cos((turns * Math.PI) / 3)];
  return [x * cos - y * sin, x * sin + y * cos];
}

function face(cell, hex, { note, light, piece, turned }, turns) {
  const corners = SIDES.map((_, n) => [Math.cos((n * Math.PI) / 3), Math.sin((n * Math.PI) / 3)]);
  return [
    hex
      ? h("polygon.face", { points: corners.map((corner) => corner.map((part) => part * (RADIUS - 4))).join(" ") })
      : h("rect.face", { x: -47, y: -47, width: 94, height: 94, rx: 12 }),
    light && [h("circle.halo", { r: 42, fill: light }), h("circle.bulb", { r: 24, fill: light })],
    turned != null && h("path.north", { d: "M-16-26 0-44 16-26", transform: `rotate(${(turned + turns) * 60})` }),
    piece && h("path.piece", { d: "M0-32 22 26H-22Z" }),
    !light && !piece && h("text.name", { y: note == null ? 13 : -4 }, cell),
    !light && !piece && note != null && h("text.note", { y: 32 }, note),
  ];
}

function ring(cell, places, look, turns) {
  return (
    places.includes(`${cell}.turn`) &&
    [1, 2, 3].map((n) =>
      h("circle.switch", {
        class: look(`${cell}.turn.${n}`).class,
        cy: -37,
        r: 6,
        transform: `rotate(${(n - 1) * 120 + turns * 60})`,
      }),
    )
  );
}

function border(side, { light, piece }) {
  const line = { d: `M-18 ${-PITCH / 2}h36`, transform: `rotate(${side * 60})` };
  return [h("path.reach", line), h("path.edge", { ...line, class: piece && "blocked", style: { stroke: light } })];
}
