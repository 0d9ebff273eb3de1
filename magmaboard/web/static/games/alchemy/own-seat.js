// This device's seat, beside the controls: its objective, or the question of who is here.

import { h } from "../../core/dom.js";
import { button } from "../../core/widgets.js";
import { working } from "../../screen/screen.js";

/** @typedef {import("./seats.js").Seats} Seats */

const SHARED = "magmaboard-shared-screen";
const ON_THIS_COMPUTER = ["127.0.0.1", "localhost"].includes(location.hostname);

export class OwnSeat {
  #app;
  #seats;
  #arrived = false;

  /**
   * @param {import("../../core/types.js").App} app
   * @param {Seats} seats
   */
  constructor(app, seats) {
    this.#app = app;
    this.#seats = seats;
  }

  draw() {
    const { game, owner } = this.#app.view;
    if (!game.dealt || game.over) return null;
    if (game.invited && !this.#arrived) {
      this.#arrived = true;
      this.#app.act({ do: "take-seat", seat: game.invited });
    }
    if (game.link_used && !this.#arrived) {
      this.#arrived = true;
      this.#app.say("That seat's link has been used already. Ask the device that has the seat for a new one.");
    }
    const free = game.seats.flatMap((/** @type {any} */ seat, /** @type {number} */ index) =>
      seat.taken || seat.computer ? [] : [index + 1],
    );
    const alone = game.seats.filter((/** @type {any} */ seat) => !seat.computer).length === 1;
    if (alone && free.length && this.#app.screen.active && owner && !this.#arrived && !working(this.#app.view)) {
      this.#arrived = true;
      this.#app.act({ do: "take-seat", seat: free[0] });
    }
    if (game.own) {
      const leave = async () => (await this.#app.act({ do: "leave-seat" })) && this.#share();
      return [
        this.#objective(game.own, h("span.label", `${game.players[game.own - 1]}'s objective`)),
        free.includes(game.turn) && button("Leave my seat, and share this screen", leave, { class: "quiet" }),
      ];
    }
    if (!free.length) return null;
    if (sessionStorage.getItem(SHARED) === null && !(owner && ON_THIS_COMPUTER)) return this.#question();
    const label = `Hold to see ${game.players[game.turn - 1]}'s objective`;
    return free.includes(game.turn) && this.#objective(game.turn, this.#seats.peekButton(game.turn, label, label));
  }

  /**
   * @param {number} seat
   * @param {unknown} lead
   */
  #objective(seat, lead) {
    const secrets = this.#seats.secrets(seat);
    return [
      h("div.row.own", lead, h("div.tokens", this.#seats.objective(seat))),
      secrets?.hint && h("p.private", `For your objective: ${secrets.hint}.`),
    ];
  }

  // A seat that is taken keeps its button, so that none moves under a finger that is on its way.
  #question() {
    const { players, seats } = this.#app.view.game;
    const choices = players.map((/** @type {string} */ name, /** @type {number} */ index) => {
      const sit = () => this.#app.act({ do: "take-seat", seat: index + 1 });
      return !seats[index].computer && button(name, sit, { disabled: seats[index].taken });
    });
    return h(
      "div.who",
      { role: "group", "aria-label": "Who are you?" },
      h("span.label", { "aria-hidden": true }, "Who are you?"),
      choices,
      button("We share this screen", () => this.#share()),
    );
  }

  #share() {
    sessionStorage.setItem(SHARED, "");
    this.#app.draw();
  }
}
