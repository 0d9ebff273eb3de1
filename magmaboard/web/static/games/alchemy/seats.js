// The seats: open pieces, towers, and the objective that this device may see.

import { h } from "../../core/dom.js";
import { button, card, confirm, count, tally } from "../../core/widgets.js";
import { qrCode, seatLinks } from "../../dialogs/share.js";
import { token, tower } from "./pieces.js";

export class Seats {
  #app;
  /** `{ seat, secrets }` for as long as a peek control is held down. It is kept nowhere else. */
  #peek = null;

  constructor(app) {
    this.#app = app;
  }

  card() {
    const { seats } = this.#app.view.game;
    return card(
      "Players",
      h(
        "ol.seats",
        seats.map((seat, index) => this.#seat(seat, index + 1)),
      ),
    );
  }

  secrets(number) {
    return this.#app.view.game.seats[number - 1].secrets ?? (this.#peek?.seat === number ? this.#peek.secrets : null);
  }

  objective(number) {
    return this.secrets(number) ? objective(this.secrets(number)) : faceDown();
  }

  #seat(seat, number) {
    const { game } = this.#app.view;
    const name = game.players[number - 1];
    const active = game.over ? game.winner === number : (game.drawer ?? game.turn) === number;
    const secrets = this.secrets(number);
    const facts = [
      game.own === number ? "you" : seat.taken && "on another device",
      seat.computer,
      seat.left > 0 && `objective seen by ${count(seat.left, "device")} that left`,
      seat.peeks > 0 && count(seat.peeks, "peek"),
    ];
    return h(
      "li.seat",
      { key: number, class: active && "active", "data-seat": number, "aria-current": active },
      h(
        "header",
        h("h3", name),
        h("small", facts.filter(Boolean).join(" · ")),
        active && h("strong", game.over ? "wins" : game.drawer ? "to draw" : "to play"),
      ),
      h(
        "dl",
        part(
          "Holds",
          seat.hand.map((kind, place) => token(kind, { class: place && "later", note: place && "after that" })),
        ),
        part("Towers", seat.towers.map(tower)),
        part("Objective", this.objective(number)),
      ),
      seat.secrets?.hint && h("p.private", `For your objective: ${seat.secrets.hint}.`),
      game.dealt && !game.over && !seat.computer && h("div.row", this.#controls(seat, number, name)),
      // Below the button, so that nothing moves under the finger that holds it.
      !seat.secrets && secrets?.hint && h("p.private", `For your objective: ${secrets.hint}.`),
    );
  }

  #controls(seat, number, name) {
    const app = this.#app;
    const free = () => app.act({ do: "free-seat", seat: number });
    if (app.view.game.own === number) {
      return [button("Leave the seat", free), button("Move to another device", () => this.#move())];
    }
    if (seat.taken) {
      const words = `Do this if ${name}'s device is lost. Anyone can then take the seat or peek, and all will see that.`;
      const ask = () => confirm(app, { title: "Free this seat?", words, yes: "Free it", proceed: free });
      return app.view.owner && button("Free the seat", ask, { "aria-label": `Free ${name}'s seat` });
    }
    const sit = () => app.act({ do: "take-seat", seat: number });
    return (
      !app.view.game.own && [
        this.peekButton(number, "Hold to peek", `Hold to peek: ${name}`),
        button("This is my seat", sit, { "aria-label": `This is my seat: ${name}` }),
      ]
    );
  }

  peekButton(seat, text, label) {
    const show = async () => {
      const peek = (this.#peek = { seat });
      const secrets = await this.#app.act({ do: "peek", seat });
      peek.secrets = secrets;
      this.#app.draw();
    };
    const hide = () => {
      this.#peek = null;
      this.#app.draw();
    };
    return button(text, null, {
      class: "peek",
      "aria-label": label,
      onpointerdown(event) {
        if (event.button !== 0) return;
        event.target.setPointerCapture(event.pointerId);
        event.target.addEventListener("lostpointercapture", hide, { once: true });
        show();
      },
      onkeydown: ({ key, repeat }) => void ((key === " " || key === "Enter") && !repeat && show()),
      onkeyup: hide,
      onblur: hide,
      oncontextmenu: (event) => event.preventDefault(),
    });
  }

  async #move() {
    const links = await seatLinks(this.#app);
    if (!links) return;
    this.#app.dialog("Your seat", () => [
      h("p", "This link moves your seat, objective and all, to the first device that opens it. Show it to nobody else."),
      !links.lan && h("p.aside", "It works on this computer only, until the companion is started with --lan."),
      this.#app.view.game?.own ? qrCode(links.private) : h("p.warning", "The seat has left this device."),
    ]);
  }
}

// Two seats fit beside the switch: the one on turn, and the next.
export function brief({ seats, players, turn, winner }) {
  const first = seats.length > 2 ? (turn ?? winner ?? 1) - 1 : 0;
  return [first, (first + 1) % seats.length].map((index) =>
    tally(
      players[index],
      [seats[index].hand.slice(0, 1).map((kind) => token(kind)), seats[index].towers.map(tower)],
      index + 1 === (turn ?? winner),
    ),
  );
}

function part(label, content) {
  return h("div", { class: label.toLowerCase() }, h("dt", label), h("dd", content));
}

// Each colour that is still needed accounts for one piece; the others have their tower.
function objective({ objective, needs }) {
  const wanted = [...needs];
  return objective.map((kind) => {
    const at = wanted.indexOf(kind[0]);
    if (at >= 0) wanted.splice(at, 1);
    return token(kind, { class: at < 0 && "met", note: at < 0 ? "tower taken" : "tower needed" });
  });
}

function faceDown() {
  return h(
    "span.face-down",
    { role: "img", "aria-label": "secret" },
    [0, 1, 2].map(() => h("span", "?")),
  );
}
