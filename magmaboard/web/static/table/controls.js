// The board's own controls and lamps. A simulated board's can be worked from here.

import { h } from "../core/dom.js";
import { button, capital, card } from "../core/widgets.js";
import { askToShutDown } from "../dialogs/preferences.js";
import { display } from "./display.js";
import { ledIcon } from "./led.js";

export function controls(app) {
  const { board } = app.view;
  if (!board) return null;
  const lamps = lampRows(board.lit);
  if (!board.simulated || !app.screen.handling) return lamps.length > 0 && card("The board's lamps", h("div.lamps", lamps));
  const send = (action) => () => app.act(action);
  const { unplugged } = app.view;
  return h(
    "section.card.controls",
    { "aria-label": "Simulated controls" },
    h(
      "div.row.keys",
      board.buttons.filter((name) => name !== "power").map((name) => pushButton(app, name)),
      board.encoder &&
        h(
          "span.knob",
          { "data-repeats": true },
          button("↺", send({ do: "turn", steps: -1 }), { "aria-label": "Turn the knob anticlockwise" }),
          button("↻", send({ do: "turn", steps: 1 }), { "aria-label": "Turn the knob clockwise" }),
        ),
    ),
    h(
      "div.row.bench",
      board.pad && scanPad(app),
      app.view.owner &&
        button(unplugged ? "Plug the cable in" : "Pull the cable", send({ do: unplugged ? "replug" : "unplug" })),
      app.view.owner &&
        board.buttons.includes("power") &&
        button("Power", () => askToShutDown(app), { class: "power" }),
    ),
    app.view.display && !app.trouble && display(app.view.display),
    lamps.length > 0 && h("div.lamps", lamps),
  );
}

// A pointer can hold a button down, which some of them notice. A key or a screen reader gives a short press.
function pushButton(app, name) {
  const send = (verb) => app.act({ do: verb, button: name });
  return button(name === "ok" ? "OK" : capital(name), ({ detail }) => detail === 0 && send("press"), {
    class: "key",
    "aria-label": `Press the board's ${name} button`,
    onpointerdown(event) {
      if (event.button !== 0) return;
      event.target.setPointerCapture(event.pointerId);
      event.target.addEventListener("lostpointercapture", () => send("release"), { once: true });
      send("hold");
    },
  });
}

function lampRows(lit) {
  return ["status", "seat", "tally"].flatMap((group) => {
    const sites = lit
      .filter((site) => site.split(".")[0] === group)
      .sort(new Intl.Collator("en", { numeric: true }).compare);
    return sites.length ? [h("div", h("span.label", capital(group)), h("div.strip", sites.map(ledIcon)))] : [];
  });
}

// The pad reads the piece chosen in the tray, or else the one in hand.
function scanPad(app) {
  const tap = () => {
    const hands = app.gameView?.hands;
    const kind = hands?.chosen ?? hands?.held?.kind ?? app.view.tags?.enrolling;
    if (kind) app.act({ do: "tap", kind });
    else app.say("Pick up a piece, or choose one in the tray, then tap it on the pad.", { bad: true });
  };
  return button("Tap it on the scan pad", tap);
}
