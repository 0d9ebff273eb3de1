// Today's puzzle, and the ladder with where each player stands.

import { h } from "../core/dom.js";
import { button } from "../core/widgets.js";
import { begin } from "./leave-game.js";

/** @typedef {import("../core/types.js").Offer & { cleared?: number }} Puzzle */

const NAME = "magmaboard-player";
const RUNGS = 14;

/** @param {import("../core/types.js").App} app */
export async function openPuzzles(app) {
  /** @type {Puzzle[]} */
  let offers = [];
  let player = localStorage.getItem(NAME) ?? "";
  const load = async () => {
    offers = (await app.act({ do: "puzzles", player }))?.offers ?? offers;
    app.draw();
  };
  /** @param {Event} event */
  const oninput = ({ target }) => {
    localStorage.setItem(NAME, (player = /** @type {HTMLInputElement} */ (target).value));
    load();
  };
  const start = (/** @type {Puzzle} */ { action }) => begin(app, action, show);
  const ladder = (/** @type {Puzzle} */ offer, /** @type {number} */ index) =>
    h(
      "li",
      { key: index },
      h(
        "div",
        h("strong", offer.label),
        h("progress", { max: RUNGS, value: offer.cleared, "aria-label": `${offer.cleared} of ${RUNGS} rungs cleared` }),
      ),
      button("Climb", () => start(offer), { class: index === 0 && "primary", "aria-label": `Climb ${offer.label}` }),
    );
  const content = () => [
    h(
      "label.field",
      h("span.label", "Who is playing"),
      h("input", { type: "text", autocomplete: "off", placeholder: "Player 1", value: player, oninput }),
    ),
    h("h3", "The ladder"),
    h("p.aside", `Puzzles of 1 to ${RUNGS} flows. Solve one in that many, with no hint, to climb a rung.`),
    h("ul.list", offers.filter(({ cleared }) => cleared !== undefined).map(ladder)),
    h("h3", "Today's puzzle"),
    h("p.aside", "Everyone who has magmaboard gets the same one today."),
    offers.filter(({ cleared }) => cleared === undefined).map((offer) => button(offer.label, () => start(offer))),
  ];
  const show = () => app.dialog("Puzzles", content);
  await load();
  show();
}
