// Alchemy ICE on the page: the chessboard, what goes on it next, and the seats beside it.

import { loadStyle } from "../../core/dom.js";
import { Hands } from "../../table/hands.js";
import { stillHands } from "../../table/still.js";
import { bag, claim, entry, notes } from "./bag.js";
import { board, offBoard } from "./board.js";
import { OwnSeat } from "./own-seat.js";
import { icon, pieceName } from "./pieces.js";
import { brief, Seats } from "./seats.js";
import { QuickTaps } from "./taps.js";

await loadStyle(new URL("view.css", import.meta.url));

export const rules = [
  "Be the first to take a tower in each colour of your three secret pieces.",
  "Put your older open piece on any empty square. If that frees a straight row of three or more of one colour, " +
    "with enough pips (usually seven), you may lift it off as a tower.",
  "A row is pinned, and stays, while its going would leave another pyramid stranded.",
  "Alchemy ICE is by Olle Johansson.",
];

const onScreen = {
  tip: "Tap an empty square.",
  refusal: "A piece goes on an empty square.",
};

export const picture = ({ game, pieces }, cues) => board(stillHands({ pieces, game: { ...game, rows: [] } }, cues));

export function create(app) {
  const taps = new QuickTaps();
  const hands = new Hands(app, { icon, name: pieceName, onTap: (site) => !app.screen.active && taps.take(hands, site) });
  const seats = new Seats(app);
  const ownSeat = new OwnSeat(app, seats);
  return {
    hands,
    onScreen,
    stepRows: () => (app.screen.active && app.view.game.dealt ? 2 : 3),
    brief: () => brief(app.view.game),
    table: () => [board(hands), offBoard(hands)],
    step: () => [entry(app), ownSeat.draw()],
    panel: () => [
      claim(app.view.game),
      seats.card(),
      notes(app.view.game),
      bag(app.view.game),
    ],
  };
}
