// The chessboard, and the strip under it with the piece to place.

import { h } from "../../core/dom.js";
import { button } from "../../core/widgets.js";
import { colourOf, pyramid } from "../../table/pyramid.js";
import { squareBoard } from "../../table/squares.js";
import { tray } from "../../table/tray.js";
import { icon, pieceName, pips } from "./pieces.js";

const MARKS = {
  may: () => h("circle.may", { r: 13 }),
  warning: () => h("path.threat", { d: "M0-15 15 11H-15zM0-4v6M0 6.5v.1" }),
  pinned: () => badge("M-5-1h10v7h-10zM-3-1v-2.5a3 3 0 0 1 6 0V-1"),
  pins: () => badge("M0 0v7M-3.5-3.5a3.5 3.5 0 1 0 7 0 3.5 3.5 0 1 0-7 0"),
};

export function board(hands) {
  const { game, pieces, cues, status } = hands.app.view;
  const square = (site) => {
    const kind = pieces[site];
    const its = cues[site] ?? [];
    const wanted = !kind && (hands.app.view.wanted[site] ?? (its.includes("hint") && game.to_place));
    const dark = (site.charCodeAt(0) + Number(site[1])) % 2 === 0;
    return {
      label: kind ? pieceName(kind) : `empty${wanted ? `, wants the ${pieceName(wanted)}` : ""}`,
      shade: [dark ? "dark" : "light", kind && site === game.last && "last"].filter(Boolean).join(" "),
      content: [
        kind && h("g.landed", { key: "piece" }, standing(kind)),
        wanted && h("g.ghost", standing(wanted)),
        !wanted && its.map((cue) => MARKS[cue]?.()),
      ],
    };
  };
  const above = status === "over" ? game.winner && banner(game) : game.rows.map((row) => rowLine(row, cues, pieces));
  return squareBoard(hands, { size: 8, label: "Chessboard", square, above });
}

/** A tap on a lit square finds the right piece, so a simulated board's whole tray comes out only for setting up. */
export function offBoard(hands) {
  const { game, hands: inAir, status } = hands.app.view;
  if (hands.app.screen.active || (hands.simulated && status === "setup")) return tray(hands);
  const kind = game.to_place;
  const label = kind && `To place: ${pieceName(kind)}`;
  const next = hands.simulated
    ? kind && h("button.chip", { type: "button", "aria-label": label, ...hands.trayPiece(kind) }, icon(kind))
    : kind && h("span.chip", { role: "img", "aria-label": label }, icon(kind));
  const held = (piece) => {
    const props = { "aria-label": `In hand: ${pieceName(piece.kind)}` };
    return hands.simulated
      ? h("button.chip", { type: "button", ...props, ...hands.heldPiece(piece) }, icon(piece.kind))
      : h("span.chip", { role: "img", ...props }, icon(piece.kind));
  };
  const chips = (pieces, ...more) => h("div.chips", pieces.length ? pieces : h("span.chip.vacant"), more);
  return h(
    "div.offboard",
    h("section.hand", h("span.label", game.waiting === "take" ? "Next" : "To place"), chips(next ? [next] : [])),
    h(
      "section.tray",
      { "aria-label": "Off the board", "data-tray": true },
      h("span.label", { "aria-hidden": true }, "Off the board"),
      chips(
        inAir.map(held),
        hands.simulated &&
          (inAir.length
            ? button("Set aside", () => hands.away(), { class: "quiet" })
            : h("p.aside", tip(game, status))),
      ),
    ),
  );
}

function tip(game, status) {
  if (game.over) return "";
  if (game.waiting === "draw" && status === "ready") return "Enter the piece that was drawn, then place.";
  if (status === "wrong" || status === "unsure") return "Tap the lit squares to put things right.";
  return game.waiting === "take"
    ? "Tap each pyramid of a row to take it."
    : "Tap a square to place, or drag the piece.";
}

function standing(kind) {
  return pyramid(kind[0], pips(kind), { y: 10 + 7 * pips(kind) });
}

function badge(d) {
  return h("g.pin", { transform: "translate(-33 -33) scale(1.3)" }, h("circle", { r: 11 }), h("path", { d }));
}

function centre(site) {
  return [(site.charCodeAt(0) - 97) * 100 + 50, 850 - site[1] * 100];
}

// A row is outlined for as long as the lights offer what is left of it.
function rowLine(squares, cues, pieces) {
  const left = squares.filter((site) => site in pieces);
  if (!left.length || !left.every((site) => cues[site]?.includes("offer"))) return null;
  const [[x, y], [endX, endY]] = [centre(squares[0]), centre(squares.at(-1))];
  const transform = `translate(${x} ${y}) rotate(${(Math.atan2(endY - y, endX - x) * 180) / Math.PI})`;
  const width = Math.hypot(endX - x, endY - y) + 96;
  return h("rect.row-line", { key: squares.join(), transform, x: -48, y: -48, width, height: 96, rx: 48 });
}

function banner({ seats, winner }) {
  const colours = seats[winner - 1].secrets.objective.map((kind) => kind[0]);
  return h(
    "g.triumph",
    { transform: "translate(400 400)", "aria-hidden": true },
    colours.map((colour, index) =>
      h("circle", { r: 390, stroke: colourOf(colour).light, style: { "--wait": `${index * 0.45}s` } }),
    ),
  );
}
