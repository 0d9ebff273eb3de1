// What a page offers while no game has been chosen: each game in a line, with its lesson.

import { h } from "./core/dom.js";
import { button } from "./core/widgets.js";
import { openPuzzles } from "./dialogs/puzzles.js";

/** @param {import("./core/types.js").App} app */
export function welcome(app) {
  const forms = app.view.forms.filter((form) => form.lessons.length > 0);
  const newcomer = app.view.first_visit;
  const card = (/** @type {import("./core/types.js").Form} */ { game, title, about, first }) =>
    h(
      "section.card.game",
      { key: game },
      h("div", h("h3", title), h("p.aside", about)),
      h(
        "div.row",
        button("Learn", () => app.act({ do: "learn", game }), {
          class: newcomer && "primary",
          "aria-label": `Learn ${title}`,
        }),
        button("Play", () => app.act({ do: "new", game, options: first }), { "aria-label": `Play ${title}` }),
        !newcomer && game === "magma" && button("Puzzles", () => openPuzzles(app)),
      ),
    );
  return forms.map(card);
}
