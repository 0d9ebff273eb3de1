// The controls for the next step. They have a box of a fixed size, and Redo, Hint and Undo a fixed place in it.

import { h } from "./core/dom.js";
import { button, confirm, count, segmented } from "./core/widgets.js";
import { openReview } from "./dialogs/review.js";

/** @typedef {import("./core/types.js").App} App */
/** @typedef {import("./core/types.js").Offer} Offer */

const FIXED = { redo: "Redo", hint: "Hint", undo: "Undo" };
const SIDE_BY_SIDE = 2;
/** @type {Record<string, string>} */
const BUTTONS = { ok: "OK", roll: "Roll" };

/**
 * Draw what can be done now in the open game, with the game's own controls.
 * @param {App} app
 */
export function step(app) {
  const offers = app.view.offers.filter((offer) => !offer.in_menu && offer.action.do !== "help");
  const plain = offers
    .filter((offer) => !offer.group && !(offer.action.do in FIXED))
    .sort((one, other) => Number(other.primary) - Number(one.primary));
  const fixed = Object.entries(FIXED).map(([name, label]) => {
    const offer = offers.find((offer) => offer.action.do === name);
    if (name === "redo" && !app.view.game.taken_back) return null;
    return button(label, offer && take(app, offer), { key: name, class: "fixed", disabled: !offer });
  });
  const { screen, gameView, view } = app;
  const reviewing =
    view.game.over && !view.game.lesson && button("Review", () => openReview(app, view.game.id, view.game.name));
  const moves = screen.active ? (gameView?.onScreen?.buttons?.() ?? screen.buttons()) : [];
  const buttons = [...moves, ...offerButtons(app, plain), reviewing].filter(Boolean);
  const [first, more] = [buttons.slice(0, SIDE_BY_SIDE), buttons.slice(SIDE_BY_SIDE)];
  return h(
    "section.step",
    { "aria-label": "What you can do" },
    passedOver(app),
    h("div.row", h("div.main", first.length ? first : screen.active && screen.tip()), fixed),
    more.length > 0 && h("div.row", h("div.main", more)),
    gameView?.step?.(),
    groups(app, offers),
  );
}

/**
 * Offer the unfinished game that the command line has dealt over, if there is one.
 * @param {App} app
 */
function passedOver(app) {
  const earlier = app.view.passed_over;
  return (
    earlier &&
    h(
      "div.row.warning.earlier",
      h("span", `The last game of ${earlier.title} is unfinished, after ${count(earlier.moves, "move")}.`),
      button("Resume it", () => app.act({ do: "resume", id: earlier.id })),
    )
  );
}

/**
 * Draw the levels of help, which are no step of the game.
 * @param {App} app
 */
export function helpLevels(app) {
  return groups(
    app,
    app.view.offers.filter((offer) => offer.action.do === "help"),
  );
}

/**
 * Draw a button for each offer. One that the words call by a button of the board's bears that name too.
 * @param {App} app
 * @param {Offer[]} offers
 */
export function offerButtons(app, offers) {
  return offers.map((offer) => {
    const name = BUTTONS[offer.button ?? ""];
    const key = name && !offer.label.startsWith(name) && h("kbd", { "aria-hidden": true }, name);
    return button([key, offer.label], take(app, offer), {
      key: JSON.stringify(offer.action),
      class: offer.primary && "primary",
      "aria-description": name && `The ${name} button`,
    });
  });
}

/**
 * Draw a row for each group of offers.
 * @param {App} app
 * @param {Offer[]} offers
 */
export function groups(app, offers) {
  const names = new Set(offers.flatMap((offer) => offer.group ?? []));
  return [...names].map((name) =>
    segmented(
      name,
      offers.filter((offer) => offer.group === name).map((offer) => ({ ...offer, choose: take(app, offer) })),
    ),
  );
}

/**
 * @param {App} app
 * @param {Offer} offer
 */
function take(app, { action, ask, label }) {
  const proceed = () => app.act(action);
  return ask ? () => confirm(app, { title: `${label}?`, words: ask, yes: label, proceed }) : proceed;
}
