// What Magma says when it is played on the screen.

import { count } from "../../core/widgets.js";
import { working } from "../../screen/screen.js";

/** @type {import("../../core/types.js").OnScreen} */
export const onScreen = {
  tip: "Tap a piece two squares from the gap.",
  refusal: "That piece cannot reach the gap.",
  shown(view) {
    const { game, status, cues } = view;
    const advised = game.hint || game.lesson || Object.values(cues).flat().includes("best");
    const solving = game.mode === "solo" && status === "ready" && (working(view) ? !game.lesson : !advised);
    const aim = `Bring every piece onto its own colour${game.rung ? ` in ${count(game.rung, "flow")}` : ""}.`;
    return solving
      ? { ...view, words: `${aim} A piece jumps into the gap, and the one that it jumps steps back.` }
      : view;
  },
};
