// What is off the board: the pieces in the air and, on a simulated board, those in the tray beside it.

import { h } from "../core/dom.js";
import { button } from "../core/widgets.js";

export function tray(hands) {
  const { view } = hands.app;
  const { simulated } = hands;
  if (hands.app.screen.active) return null;
  const inAir = (piece) => {
    const label = `In hand: ${hands.name(piece.kind)}${piece.count > 1 ? `, ${piece.count} together,` : ""}${piece.from ? ` from ${piece.from}` : ""}`;
    const content = [hands.icon(piece.kind), piece.from && h("small", piece.from.replace(/[.=]/g, " "))];
    return simulated
      ? h("button.chip", { type: "button", "aria-label": label, ...hands.heldPiece(piece) }, content)
      : h("span.chip", { role: "img", "aria-label": label }, content);
  };
  const beside = ([kind, number]) =>
    h(
      "button.chip",
      {
        key: kind,
        type: "button",
        "data-kind": kind,
        "aria-label": `${hands.name(kind)}, ${number} in the tray`,
        ...hands.trayPiece(kind),
      },
      hands.icon(kind),
      h("small", `×${number}`),
    );
  const spare = Object.entries(view.tray ?? {}).filter(([, number]) => number > 0);
  return h(
    "div.offboard",
    h(
      "section.hand",
      { "aria-label": "In hand" },
      h("span.label", { "aria-hidden": true }, "In hand"),
      h("div.chips", view.hands.length ? view.hands.map(inAir) : h("span.chip.vacant")),
    ),
    simulated &&
      h(
        "section.tray",
        { "aria-label": "Tray", "data-tray": true },
        h("span.label", { "aria-hidden": true }, "Tray"),
        h(
          "div.chips",
          spare.map(beside),
          view.hands.length > 0
            ? button("Set aside", () => hands.away())
            : spare.length === 0 && h("p.aside", "Drag a piece, or tap it and then where it goes."),
        ),
      ),
  );
}
