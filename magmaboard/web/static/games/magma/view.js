// Magma on the page: nested pyramids on the Volcano board, and the panel beside it.

import { loadStyle } from "../../core/dom.js";
import { Hands } from "../../table/hands.js";
import { colourOf, pyramidIcon, SIZES } from "../../table/pyramid.js";
import { stillHands } from "../../table/still.js";
import { tray } from "../../table/tray.js";
import { board } from "./board.js";
import { openEditor } from "./editor.js";
import { onScreen } from "./on-screen.js";
import { bagEntry, brief, hint, score } from "./panel.js";

export { rules } from "./panel.js";

await loadStyle(new URL("view.css", import.meta.url));

export const tools = [
  { label: "Designs", about: "Make and keep your own for Magma, and print their cards", open: openEditor },
];

export const picture = (position, cues) => board(stillHands(position, cues));

export function create(app) {
  const pips = () => (app.view.game.under ? 1 : 2);
  const hands = new Hands(app, {
    icon: (kind) => pyramidIcon(kind, pips()),
    name: (kind) => `${colourOf(kind).name} ${SIZES[pips()]}`,
  });
  return {
    hands,
    onScreen,
    table: () => [board(hands), tray(hands)],
    stepRows: () => (app.view.game.enters_colours ? 3 : 2),
    brief: () => brief(app.view.game),
    step: () => bagEntry(app),
    panel: () => [hint(app.view.game), score(app.view.game)],
  };
}
