// Play on the screen: a tap chooses a whole move, and the simulated hands do the rest.

import { h } from "../core/dom.js";
import { button } from "../core/widgets.js";

/** @typedef {import("../core/types.js").App} App */
/** @typedef {import("../core/types.js").View} View */
/** @typedef {import("../core/types.js").Action} Action */
/** @typedef {import("../core/types.js").MoveChoice} MoveChoice */

const HANDLING = "magmaboard-handle-pieces";
const AFTER_THE_HANDS = ["hint", "undo", "redo", "roll"];
const BY_HAND = ["set-out", "set-as-entered", "pour", "play-on", "turn-tile", "as-shown", "lay-out", "laid"];
const MOST_BUTTONS = 4;
const SET_RIGHT = "Set the pieces right for me";

export class Screen {
  #app;
  /** @type {View | null} The last view in which the hands had nothing to do. */
  #steady = null;
  /** @type {string[]} The sites that have been tapped toward a move. */
  #tapped = [];
  /** @type {Action | null} A button that was pressed while the hands were busy. */
  #deferred = null;
  #asking = false;
  /** Why the last tap did nothing. It goes before the words, since a notice would cover the buttons on a phone. */
  #refusal = "";

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
  }

  /** Whether this device's user has asked to handle the pieces. */
  get handling() {
    return localStorage.getItem(HANDLING) !== null;
  }

  /** @param {boolean} wanted */
  set handling(wanted) {
    if (wanted) localStorage.setItem(HANDLING, "");
    else localStorage.removeItem(HANDLING);
    [this.#tapped, this.#refusal] = [[], ""];
    if (!wanted && this.#app.received?.screen?.chore) this.#playOn();
    this.#app.draw();
  }

  get active() {
    return Boolean(this.#app.received?.screen) && !this.handling;
  }

  /**
   * Take note of a new view, and set the hands to whatever needs no decision.
   * @param {View} view
   * @param {View | null} before
   */
  follow(view, before) {
    const { screen } = view;
    if (view.game?.id !== before?.game?.id) this.#steady = this.#deferred = null;
    if (screen?.number !== before?.screen?.number || !screen?.choices.length) this.#tapped = [];
    if (view.words !== before?.words) this.#refusal = "";
    if (!screen || this.handling || view.first_visit) return;
    if (screen.chore && !screen.handled) this.#playOn();
    if (working(view)) return;
    this.#steady = view;
    const deferred = this.#deferred;
    this.#deferred = null;
    if (deferred) queueMicrotask(() => this.#app.act(deferred));
  }

  /**
   * Return a view as this page shows it, without the detail of what the hands are doing.
   * @param {View} view
   * @returns {View}
   */
  shown(view) {
    if (!view.screen || this.handling) return view;
    const shown = working(view) ? this.#whileWorking(view) : this.#atRest(view);
    const adapted = this.#app.gameView?.onScreen?.shown?.(shown) ?? shown;
    return this.#refusal ? { ...adapted, words: `${this.#refusal} ${adapted.words}` } : adapted;
  }

  /** @param {string} words Why a tap does nothing. */
  refuse(words) {
    this.#refusal = words;
    this.#app.draw();
  }

  /**
   * Return whether an action is kept from the companion: for later, or because the game's view has a use for it.
   * @param {Action} action
   */
  takes(action) {
    this.#refusal = "";
    if (!this.active) return false;
    if (working(this.#app.view) && AFTER_THE_HANDS.includes(action.do)) this.#deferred = action;
    else if (action.do === "undo" && this.#tapped.length) this.#tapped = [];
    else if (!this.#app.gameView?.onScreen?.takes?.(action)) return false;
    this.#app.draw();
    return true;
  }

  /** @param {string} site */
  tap(site) {
    const { view, gameView } = this.#app;
    const open = this.#open();
    const goesOn = this.#tapped.length > 0 && open.some((choice) => choice.then.includes(site));
    const begins = view.screen.choices.some((choice) => choice.first === site);
    this.#refusal = "";
    if (goesOn) this.#tapped = [...this.#tapped, site];
    else if (site === this.#tapped[0]) this.#tapped = [];
    else if (begins) this.#tapped = [site];
    else if (view.screen.choices.length) this.#refusal = gameView?.onScreen?.refusal ?? "No move begins there.";
    this.#app.hush();
    const [only, ...others] = this.#open();
    if (only && !others.length) this.move(only.move);
  }

  /**
   * Take a drag as a tap at each end.
   * @param {string} source
   * @param {string | undefined} target
   */
  drop(source, target) {
    this.#tapped = [source];
    const fits = target && this.#open().some((choice) => choice.then.includes(target));
    if (fits) return this.tap(target);
    this.#tapped = [];
    return this.refuse(target ? "That is not a legal move." : "");
  }

  /** @param {string} move */
  move(move) {
    this.#tapped = [];
    return this.#app.act({ do: "move", move, number: this.#app.view.screen.number });
  }

  /** Draw the moves that the taps so far leave open, if they are few enough for a button each. */
  buttons() {
    const open = this.#open();
    const choice = (/** @type {MoveChoice} */ { move, label, then }) =>
      button(label ?? move, () => this.move(move), { key: move, class: label && then.length > 0 && "primary" });
    const shown = open.length > MOST_BUTTONS ? open.filter(({ then }) => !then.length) : open;
    return shown.map(choice);
  }

  /** Say what a tap would do now. */
  tip() {
    const { view, gameView } = this.#app;
    if (!view.screen.choices.length) return null;
    const starred = Object.values(view.cues).flat().includes("hint");
    const usual = starred ? "Tap the star." : (gameView?.onScreen?.tip ?? "Tap where your move begins.");
    return h("p.tip", this.#tapped.length ? "Now tap an outlined square." : usual);
  }

  #open() {
    const [first, ...then] = this.#tapped;
    const choices = this.#app.received?.screen?.choices ?? [];
    return choices.filter(
      (choice) => first && choice.first === first && then.every((one) => choice.then.includes(one)),
    );
  }

  async #playOn() {
    if (this.#asking) return;
    this.#asking = true;
    await this.#app.act({ do: "play-on" });
    this.#asking = false;
  }

  /** @param {View} view */
  #atRest(view) {
    const offers = view.offers.filter(({ action }) => !BY_HAND.includes(action.do));
    if (view.screen.chore) {
      const label = view.screen.companions_turn ? "Move its pieces for me" : SET_RIGHT;
      offers.unshift({ label, action: { do: "play-on" }, primary: true });
    }
    if (view.unplugged) offers.unshift({ label: "Plug the cable in", action: { do: "replug" }, primary: true });
    const [open, cues] = [this.#open(), { ...view.cues }];
    if (!open.length) return { ...view, offers };
    for (const site of open.flatMap(({ then }) => then)) cues[site] = ["offer"];
    cues[open[0].first] = ["chosen"];
    const wanted = open[0].brings ? { [open[0].first]: open[0].brings } : {};
    return { ...view, offers: offers.filter(({ action }) => action.do !== "end-turn"), cues, wanted };
  }

  /** @param {View} view */
  #whileWorking(view) {
    const { arrangement, companions_turn: companions, choices } = view.screen;
    const steady = view.status === "setup" && !view.game.moves.length ? null : this.#steady;
    const kept = (steady?.offers ?? []).filter(
      ({ action }) => AFTER_THE_HANDS.includes(action.do) || action.do === "help",
    );
    const places = Object.entries(arrangement ?? {});
    const shown = {
      ...view,
      status: steady?.status === "ready" && !companions ? "ready" : "moving",
      words: companions ? "The companion is moving…" : steady ? "Moving…" : "Setting the pieces out…",
      offers: companions ? [] : kept.filter(({ group, action }) => !group || action.do === "help"),
      cues: Object.fromEntries(choices.filter(() => litBefore(steady)).map(({ first }) => [first, ["can-lift"]])),
      wanted: {},
      hands: [],
    };
    if (!arrangement) return shown;
    const pieces = Object.fromEntries(places.map(([place, kinds]) => [place, kinds[0]]));
    return { ...shown, pieces, stacks: Object.fromEntries(places.map(([place, kinds]) => [place, kinds.length])) };
  }
}

/**
 * Whether the hands are busy, or are about to be.
 * @param {View} view
 */
export function working({ screen, first_visit }) {
  return screen.busy || (screen.chore && !screen.handled && !first_visit);
}

/** @param {View | null} view */
function litBefore(view) {
  return Object.values(view?.cues ?? {}).some((cues) => cues.includes("can-lift"));
}

/**
 * Draw the switch between play on the screen and handling the pieces.
 * @param {App} app
 */
export function handlingSwitch({ screen }) {
  /** @param {Event} event */
  const onchange = ({ target }) => (screen.handling = /** @type {HTMLInputElement} */ (target).checked);
  return h(
    "label.switch",
    h("span", "Handle the pieces"),
    h("input", { type: "checkbox", role: "switch", checked: screen.handling, onchange }),
  );
}
