// The map: chambers, tunnels and walls, counters, blocks, and where each counter will go.

import { h } from "../../core/dom.js";
import { count } from "../../core/widgets.js";
import { cueMark } from "../../table/cues.js";
import { eruption } from "../../table/eruption.js";
import { led } from "../../table/led.js";
import { DESK, desk } from "./desk.js";
import { APOTHEM, bearing, borderCentre, centre, isBorder, isHex, outline, RADIUS } from "./hexes.js";
import { along, block, cave, paints, piece } from "./pieces.js";

const RIM = 16;

export function board(hands, moves) {
  const { game, board, status } = hands.app.view;
  const hexes = [...new Set([...board.sensed.filter(isHex), ...game.tiles, ...game.main])];
  const [xs, ys] = ["x", "y"].map((axis) => hexes.map((hex) => centre(hex)[axis]));
  const [top, foot] = [Math.min(...ys) - APOTHEM - RIM, Math.max(...ys) + APOTHEM + RIM];
  const middle = (Math.min(...xs) + Math.max(...xs)) / 2;
  const width = Math.max(Math.max(...xs) - Math.min(...xs) + 2 * (RADIUS + RIM), DESK.width);
  const vent = centre(game.main[0]);
  const lamp = (hex) => led(hex, { x: centre(hex).x + 32, y: centre(hex).y, size: 5, glow: 40 });
  return hands.board(
    {
      viewBox: `${middle - width / 2} ${top} ${width} ${foot - top + DESK.height}`,
      label: "Hex board",
      first: game.starts[0],
    },
    paints(),
    h(
      "g.hexes",
      hexes.map((hex) => chamber(hands, moves, hex)),
    ),
    hexes.filter((hex) => board.lit.includes(hex)).map(lamp),
    h(
      "g.border-lights",
      board.lit.filter(isBorder).map((border) => led(border, { ...borderCentre(border), size: 3.5, glow: 17 })),
    ),
    h("g.ways", { "aria-hidden": true }, (game.turn?.ways ?? []).map(way)),
    h("g.borders", borders(hands, moves)),
    desk(hands, moves, { x: middle - DESK.width / 2, y: foot }),
    status === "over" &&
      game.gauge === 3 &&
      h("g", { transform: `translate(${vent.x - 250} ${vent.y - 240})` }, eruption()),
  );
}

function chamber(hands, moves, hex) {
  const { game, cues, pieces } = hands.app.view;
  const [main, tile] = [game.main.includes(hex), game.tiles.includes(hex)];
  const standing = countersOn(hands, hex);
  const tunnels = tile && moves.tunnels(hex);
  const unlaid = game.to_lay.includes(hex) && !moves.lies(hex);
  const label = [
    main ? "Main Chamber" : !tile && "not on this map",
    standing ? count(standing, "counter") : "empty",
    tunnels && `${unlaid ? "wants a tile with " : ""}tunnels ${tunnels.join(" ")}`,
  ];
  return hands.site(
    hex,
    { ...centre(hex), label: label.filter(Boolean).join(", ") },
    h("path.reach", { d: outline(RADIUS) }),
    h("path.tile", {
      class: main ? "main" : !tile || unlaid ? "bare" : tunnels ? "rock" : "open",
      d: outline(RADIUS - 2),
    }),
    h(
      "g.standing",
      tunnels && h("g", { class: unlaid && "unlaid" }, cave(tunnels)),
      main && h("circle.vent", { r: 36, fill: "url(#vent)" }),
      main && !standing && h("text.main-name", "MAIN"),
      !main && !standing && h("text.coordinate", hex),
      standing > 0 && h("g.landed", { key: "counters" }, piece(pieces[hex], standing)),
    ),
    cueMark(cues[hex], { x: -30, y: 0 }),
  );
}

// No sensor counts a stack, so on a real board the game does.
function countersOn(hands, hex) {
  const { game, pieces, stacks } = hands.app.view;
  if (hands.simulated) return hex in pieces ? (stacks?.[hex] ?? 1) : 0;
  if (hex === game.main[0] && !(hex in pieces)) return Object.values(game.counters).reduce((left, n) => left - n, 4);
  const arriving = game.turn?.arrived[hex];
  return hex in pieces ? (arriving ?? game.counters[hex] ?? 1) : 0;
}

// While the direction is open both ways are drawn, each in the colour that it has on the spinner.
function way({ direction, steps }, index, ways) {
  const mark = ({ source, stopped, early }) => {
    const { x, y } = centre(source);
    const d = stopped ? "M0-25V-35M-10-35H10" : "M0-27V-66M-9-57 0-67 9-57";
    return h(
      "g",
      {
        key: source,
        class: stopped ? "stopped" : early && "early",
        transform: `translate(${x} ${y}) rotate(${bearing(direction)})`,
      },
      h("path.rim", { d }),
      h("path", { d }),
    );
  };
  return h("g.way", { key: direction, class: ways.length > 1 && `open way-${index}` }, steps.map(mark));
}

// Empty borders are sites only while a block is looking for one, or the arrow keys would stop at every one.
function borders(hands, moves) {
  const { cues } = hands.app.view;
  const blocks = moves.blocks();
  const hinted = Object.keys(cues).filter((site) => isBorder(site) && cues[site].some((cue) => ["hint", "played", "poor"].includes(cue)));
  const sites = [...new Set([...Object.keys(blocks).filter(isBorder), ...moves.openBorders(), ...hinted])].sort();
  return sites.map((site) =>
    hands.site(
      site,
      { ...borderCentre(site), label: site in blocks ? `${blocks[site] ?? "unknown"} block` : "empty border" },
      h("circle.reach", { r: site in blocks ? 15 : 20 }),
      slot(site.split(".")[1], !(site in blocks) && moves.invites(site)),
      site in blocks && h("g.standing", block(blocks[site], site.split(".")[1])),
      (site in blocks || hinted.includes(site)) && cueMark(cues[site], { x: 0, y: -20 }),
    ),
  );
}

function slot(side, invited) {
  const shape = { x: -22, y: -10.5, width: 44, height: 21, rx: 5 };
  return h("rect.tile.slot", { class: !invited && "faint", transform: `rotate(${along(side)})`, ...shape });
}
