// Any game of one's own on the page. It is drawn from the game's data alone, so its author writes no JavaScript.

import { h, loadStyle } from "../../core/dom.js";
import { button, figure, tally } from "../../core/widgets.js";
import { Hands } from "../../table/hands.js";
import { squareBoard } from "../../table/squares.js";
import { stillHands } from "../../table/still.js";
import { tray } from "../../table/tray.js";
import { drawn, lookOf } from "./pieces.js";

/** @typedef {import("../../core/types.js").App} App */

await loadStyle(new URL("view.css", import.meta.url));

/** @param {App} app */
export function create(app) {
  const look = (/** @type {string} */ kind) => lookOf(app.view.game, kind);
  const hands = new Hands(app, {
    icon: (/** @type {string} */ kind) =>
      h("svg.piece", { viewBox: "-52 -62 104 104", "aria-hidden": true }, drawn(look(kind))),
    name: (/** @type {string} */ kind) => look(kind).name,
  });
  return {
    hands,
    table: () => [board(hands), tray(hands)],
    brief() {
      const { moves, players, player, over } = app.view.game;
      return [
        tally("Moves", moves.length, true),
        players.length > 1 && !over && tally("To play", players[player - 1], false),
      ];
    },
    panel: () => seats(app),
  };
}

/**
 * @param {import("../../core/types.js").Position} position
 * @param {Record<string, string[]>} cues
 */
export function picture(position, cues) {
  return board(stillHands(position, cues));
}

/** @param {any} hands */
function board(hands) {
  const { game, pieces, wanted, status } = hands.app.view;
  const square = (/** @type {string} */ site) => {
    // Until the board knows what stands on a square, the page shows what should.
    const belongs =
      ["setup", "unsure"].includes(status) && (!pieces[site] || pieces[site] === "?") && game.target[site];
    const awaited = belongs || (!pieces[site] && wanted[site]);
    const [there, faint] = [pieces[site], awaited].map((kind) => kind && lookOf(game, kind));
    const dark = (site.charCodeAt(0) + Number(site[1])) % 2 === 0;
    return {
      label: (there ? there.name : "empty") + (faint ? `, wants the ${faint.name}` : ""),
      shade: dark ? "shaded" : "unshaded",
      content: faint ? h("g.awaited", drawn(faint)) : there && h("g.landed", { key: "piece" }, drawn(there)),
    };
  };
  const label = `${game.title} board`;
  return h(`div.squares-${game.size}`, squareBoard(hands, { size: game.size, label, square, above: null }));
}

/** @param {App} app */
function seats(app) {
  const { game } = app.view;
  /** @type {(name: string, index: number) => unknown} */
  const seat = (name, index) => {
    const active = index + 1 === (game.over ? game.winner : game.player);
    return figure(`Seat ${index + 1}`, name, { active, note: active && (game.over ? "wins" : "to play") });
  };
  const save = () => app.download("record", { id: game.id, as: game.export_as });
  return h(
    "section.card.score.seated",
    h("dl.figures", game.players.length > 1 && game.players.map(seat), figure("Moves", game.moves.length)),
    game.seed != null && h("p.aside", `Seed ${game.seed}`),
    game.export_as && game.moves.length > 0 && button(`Save as ${game.export_as.toUpperCase()}`, save),
  );
}
