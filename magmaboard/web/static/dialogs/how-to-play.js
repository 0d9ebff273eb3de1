// Each game's rules in a few sentences, and its lessons.

import { h } from "../core/dom.js";
import { button, segmented } from "../core/widgets.js";
import { begin } from "./leave-game.js";

/** @param {import("../core/types.js").App} app */
export async function openHowToPlay(app) {
  const { forms, game } = app.view;
  const modules = await Promise.all(forms.map((form) => app.gameModule(form.view)));
  let chosen = Math.max(
    0,
    forms.findIndex((form) => form.game === game?.name),
  );
  const content = () => {
    const form = forms[chosen];
    const choices = forms.map(({ title }, index) => ({
      label: title,
      selected: index === chosen,
      choose() {
        chosen = index;
        app.draw();
      },
    }));
    /** @type {string[]} */
    const rules = modules[chosen]?.rules ?? [form.about];
    return [
      forms.length > 1 && segmented("Game", choices),
      rules.map((text) => h("p", text)),
      form.lessons.length > 0 && h("h3", "Learn by doing"),
      h(
        "div.row",
        form.lessons.map(({ name, title }) =>
          button(title, () => begin(app, { do: "learn", game: form.game, lesson: name }, show)),
        ),
      ),
    ];
  };
  const show = () => app.dialog("How to play", content);
  show();
}
