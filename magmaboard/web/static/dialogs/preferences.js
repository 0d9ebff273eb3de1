// The board's brightness and sound, the key to its lights, and shutting it down.

import { h } from "../core/dom.js";
import { confirm, segmented } from "../core/widgets.js";
import { groups } from "../step.js";

/** @param {import("../core/types.js").App} app */
export function openPreferences(app) {
  /**
   * @param {string} label
   * @param {boolean} on
   */
  const here = (label, on) => ({
    label,
    selected: app.speaker.on === on,
    choose() {
      app.speaker.on = on;
      app.draw();
    },
  });
  /** @param {Event} event */
  const onchange = ({ target }) => (app.voice.on = /** @type {HTMLInputElement} */ (target).checked);
  app.dialog("Lights and sound", () => [
    h("h3", "The board"),
    groups(app, app.view.preferences),
    h("h3", "This device"),
    segmented("Play the sounds here", [here("Yes", true), here("No", false)]),
    app.voice.possible &&
      h(
        "label.switch",
        h("span", "Speak the words"),
        h("input", { type: "checkbox", role: "switch", checked: app.voice.on, onchange }),
      ),
    h("p.aside", "An iPhone that is switched to silent plays no sounds."),
    h("div.row", h("a.button", { href: "/download/key", target: "_blank" }, "Print the key to the lights")),
  ]);
}

/** @param {import("../core/types.js").App} app */
export function askToShutDown(app) {
  const { halts, unsaved } = app.view;
  const proceed = async () => {
    if (!(await app.act({ do: "shut-down", anyway: Boolean(unsaved) }))) return;
    app.say(halts ? "Shutting down. Wait for the Pi's green light to stop before you unplug it." : "Shut down.");
  };
  const then = halts ? "the Pi switches off" : "the companion stops. This computer stays on";
  confirm(app, {
    title: "Shut down?",
    words: unsaved ?? `The game is saved, and ${then}.`,
    yes: unsaved ? "Lose them, and shut down" : "Shut down",
    proceed,
  });
}
