// Under Pressure on the page: the hex map with its spinner, die, gauge and blocks, and the panel beside it.

import { loadStyle } from "../../core/dom.js";
import { Hands } from "../../table/hands.js";
import { stillHands } from "../../table/still.js";
import { tray } from "../../table/tray.js";
import { board } from "./board.js";
import { isHex } from "./hexes.js";
import { Moves } from "./moves.js";
import { OnScreen } from "./on-screen.js";
import { brief, Choices, hint, score } from "./panel.js";
import { icon, name } from "./pieces.js";
import { openPresets } from "./presets.js";

await loadStyle(new URL("view.css", import.meta.url));

export const rules = [
  "Everyone plays together. Bring all four counters into the Main Chamber on the same turn.",
  "Roll, and turn the spinner that many sides either way. You may then put one block beside a counter, on the side " +
    "that the block is named for. Every counter that is not stopped moves one chamber the way the spinner points.",
  "A counter that enters the Main Chamber alone only vents, and is out of the game. When several enter on one turn, " +
    "the eruption gauge rises by one step fewer than their number: one step for two, two for three, and all three " +
    "steps, the full eruption, for four. Steps add up, and the game ends when no counter is left outside.",
  "Counters that meet move as one. In the hard game walls stop them too, and you may rotate a tile in place of a roll.",
  "Magma: Under Pressure is by Drayer ink.",
];

export const tools = [{ label: "Maps and tile sets", about: "Add your own for Under Pressure", open: openPresets }];

export function picture({ game, ...position }, marks) {
  const cues = { ...marks, [`spinner.${game.spinner}`]: [...(marks[`spinner.${game.spinner}`] ?? []), "points"] };
  const hands = stillHands({ ...position, game: { ...game, senses: {}, entries: {}, to_lay: [] } }, cues);
  return board(hands, new Moves(hands.app));
}

export function create(app) {
  const onScreen = new OnScreen(app);
  const moves = new Moves(app);
  const choices = new Choices(app, moves);
  const hands = new Hands(app, {
    icon,
    name,
    // A counter that has yet to move is lifted, so that the one behind it can come.
    stacks: (site) => isHex(site) && !app.view.cues[site]?.includes("take"),
    onTap: (site) => (app.screen.active ? onScreen.tap(site, moves) : moves.tap(site, hands)),
  });
  return {
    hands,
    onScreen,
    stepRows: () => (app.screen.active ? 2 : 3),
    brief: () => brief(app.view.game),
    table: () => [board(hands, moves), tray(hands)],
    step: () => choices.step(),
    panel: () => [choices.card(), hint(app.view.game), score(app.view.game)],
  };
}
