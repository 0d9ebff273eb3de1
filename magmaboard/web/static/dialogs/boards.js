// Choosing the board, and whether it is real or simulated.

import { h } from "../core/dom.js";
import { prose } from "../core/prose.js";
import { button } from "../core/widgets.js";
import { leaveGame } from "./leave-game.js";

export function openBoards(app) {
  const row = ({ name, about, problem }) => {
    const { board } = app.view;
    const choose = (simulated) => {
      const proceed = async () => (await app.act({ do: "board", name, simulated })) && app.closeDialog();
      leaveGame(app, { yes: "Change the board", proceed, back: () => openBoards(app) });
    };
    const use = (label, simulated) =>
      button(label, () => choose(simulated), {
        "aria-pressed": board?.file === name && board.simulated === simulated,
        disabled: Boolean(problem),
      });
    return h(
      "li",
      { key: name },
      h("div", h("strong", name), h("span", { class: problem && "warning" }, prose(about))),
      h("div.row", { role: "group", "aria-label": name }, use("Simulated", true), use("Real", false)),
    );
  };
  app.act({ do: "boards" });
  app.dialog("Board", () => [
    h(
      "p.aside",
      "Each game needs a board of its shape. A simulated board needs no hardware: you move its pieces on this page.",
    ),
    h("ul.list", app.view.boards.map(row)),
  ]);
}
