// The question before another game takes the place of the one in play.

import { confirm, count } from "../core/widgets.js";

/**
 * Call `proceed`, after a question if that would end a game that somebody may be playing.
 * @param {import("../core/types.js").App} app
 * @param {object} choice
 * @param {string} [choice.next] The name of the game to come, if it is known.
 * @param {string} choice.yes
 * @param {() => unknown} choice.proceed
 * @param {() => void} choice.back
 */
export function leaveGame(app, { next, yes, proceed, back }) {
  const { game, in_play, owner, forms } = app.view;
  // A player cannot know whether the others are about to begin.
  if (!game || game.over || (owner && !in_play)) return proceed();
  const words = [
    `A game of ${game.title} is open, after ${count(game.moves.length, "move")}. It will close for everyone here.`,
    in_play && "You can resume it under Saved games.",
    forms.some((form) => form.game === next && !form.fits) && "The simulated board changes too.",
  ];
  return confirm(app, { title: "Leave this game?", words: words.filter(Boolean).join(" "), yes, proceed, back });
}

/**
 * Do an action that opens a game, after any such question, and close the dialog that offered it.
 * @param {import("../core/types.js").App} app
 * @param {import("../core/types.js").Action} action
 * @param {() => void} back
 */
export function begin(app, action, back) {
  const proceed = async () => (await app.act(action)) && app.closeDialog();
  return leaveGame(app, { next: String(action.game), yes: "Start", proceed, back });
}
