// Small pieces that panels and dialogs share.

import { h } from "./dom.js";

/** "1 flow", "2 flows". */
export function count(number, one, many = `${one}s`) {
  return `${number} ${number === 1 ? one : many}`;
}

export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function button(label, onclick, props = {}) {
  return h("button", { type: "button", onclick, ...props }, label);
}

/** A titled box in the side panel. */
export function card(title, ...content) {
  return h("section.card", { key: title }, h("h2", title), content);
}

/** A figure of the score, for the line above the board. */
export function tally(label, value, active) {
  return h("span.tally", { class: active && "active" }, h("small", label), h("b", value));
}

/** A large figure over its label. Put several in an `h("dl.figures")`. */
export function figure(label, value, { note, active } = {}) {
  return h("div.figure", { class: active && "active" }, h("dt", label), h("dd", value, note && h("small", note)));
}

/** A labelled row of buttons, of which some are selected. Choices are `{ label, selected, choose }`. */
export function segmented(label, choices) {
  return h(
    "div.segmented",
    { key: label, role: "group", "aria-label": label },
    h("span.label", { "aria-hidden": true }, label),
    h(
      "div",
      choices.map((choice) => button(choice.label, choice.choose, { "aria-pressed": choice.selected })),
    ),
  );
}

/** A button that asks for a file and hands it to `take`. */
export function filePicker(label, take) {
  const onchange = async ({ target }) => {
    if (target.files[0]) await take(target.files[0]);
    target.value = "";
  };
  return h("label.button", label, h("input.unseen", { type: "file", onchange }));
}

/** Ask before doing something that cannot be undone, then go `back` to wherever the question came from. */
export function confirm(app, { title, words, yes, proceed, back = () => app.closeDialog() }) {
  const agree = async () => {
    back();
    await proceed();
  };
  const content = () => [
    h("p", words),
    h("div.row.end", button("Cancel", back, { autofocus: true }), button(yes, agree, { class: "danger" })),
  ];
  app.dialog(title, content, { ondismiss: back });
}

/** The game's moves so far, folded away. */
export function moveList(moves) {
  return (
    moves.length > 0 &&
    h(
      "details.card.folded.moves",
      { key: "moves" },
      h("summary", `Moves (${moves.length})`),
      h(
        "ol",
        { tabindex: 0 },
        moves.map((move) => h("li", move)),
      ),
    )
  );
}
