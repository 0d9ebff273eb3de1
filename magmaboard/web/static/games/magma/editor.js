// The design editor: paint 25 larges, see which pyramids that takes, then save it or print its card.

import { h } from "../../core/dom.js";
import { button, capital, confirm, count } from "../../core/widgets.js";
import { COLOURS, pyramidIcon, swatch } from "../../table/pyramid.js";
import { squareNames } from "../../table/squares.js";
import { ownDesigns, saveDesign } from "./own-designs.js";

const ADVISED = 5;
const CENTRE = 12;
const SQUARES = squareNames(5);
const LETTERS = Object.keys(COLOURS).filter((letter) => letter !== "?");

export function openEditor(app) {
  const { game } = app.view;
  const design = game?.design
    ? SQUARES.map((site) => game.design[site])
    : letters(known(app)[0]?.design ?? "R".repeat(25));
  const first = design.join("");
  let brush = LETTERS[0];
  let name = "";
  let editing = null;
  const change = (edit) => (event) => {
    edit(event);
    app.draw();
  };

  const paint = (letter) =>
    h(
      "button.chip",
      {
        type: "button",
        "aria-label": `Paint with ${COLOURS[letter].name}`,
        "aria-pressed": letter === brush,
        onclick: change(() => (brush = letter)),
      },
      pyramidIcon(letter, 3),
    );
  const square = (letter, index) =>
    button(
      pyramidIcon(letter, 3),
      change(() => (design[index] = brush)),
      { "aria-label": `${SQUARES[index]}: ${COLOURS[letter].name}` },
    );
  const template = (choice) =>
    button(
      swatch(choice.design),
      change(() => design.splice(0, 25, ...letters(choice.design))),
      {
        "aria-label": `Start from ${choice.label}`,
        title: choice.label,
      },
    );
  const onsubmit = (event) => {
    event.preventDefault();
    saveDesign(app, own(), { name: name.trim(), design: design.join("") }, { editing, back: show });
  };
  const own = () => known(app).filter((choice) => choice.own);
  const edit = change((choice) => {
    design.splice(0, 25, ...letters(choice.design));
    name = choice.title;
    editing = choice.value;
    document.querySelector(".editor").scrollIntoView();
  });

  const content = () => {
    const colours = new Set(design).size;
    return h(
      "div.editor",
      h(
        "div.stack",
        h("div.chips", LETTERS.map(paint)),
        h("div.canvas", { role: "group", "aria-label": "Design" }, design.map(square)),
      ),
      h(
        "form",
        { onsubmit },
        h("div", { role: "status" }, colours < ADVISED && h("p.warning", tooFew(colours))),
        h("div", h("span.label", "Start from"), h("div.templates", known(app).map(template))),
        needs(design),
        h(
          "label.field",
          h("span.label", "Name"),
          h("input", {
            required: true,
            autocomplete: "off",
            value: name,
            oninput: change(({ target }) => (name = target.value)),
          }),
        ),
        h(
          "div.row",
          h("button.primary", { type: "submit", disabled: colours < 2 }, "Save design"),
          colours > 1 &&
            h("a.button", { href: `/download/card?${new URLSearchParams({ design: design.join(""), title: name })}`, target: "_blank" }, "Print the card"),
        ),
        h("p.aside", "Print at 100%, without fitting to the page, and lay the card on the board."),
      ),
    );
  };
  const ondismiss = () => {
    const kept = [first, ...known(app).map((choice) => letters(choice.design).join(""))];
    if (kept.includes(design.join(""))) return app.closeDialog();
    const words = "It has not been saved.";
    const proceed = () => app.closeDialog();
    return confirm(app, { title: "Discard this drawing?", words, yes: "Discard", proceed, back: show });
  };
  const show = () =>
    app.dialog("Designs", () => [content(), ownDesigns(app, own(), { edit, back: show })], { wide: true, ondismiss });
  show();
}

/** The shipped and saved designs, as the New game form offers them. */
function known(app) {
  const fields = app.view.forms.find((form) => form.game === "magma")?.fields ?? [];
  return fields.flatMap((field) => field.choices ?? []).filter((choice) => choice.design);
}

function letters(design) {
  return design.match(/[A-Z]/g);
}

function tooFew(colours) {
  if (colours === 1) return "One colour is no puzzle. Use at least two; five or more are advised.";
  return `Only ${count(colours, "colour")}. That makes an easier puzzle; five or more are advised.`;
}

function needs(design) {
  const need = (letter) => {
    const number = design.filter((other) => other === letter).length;
    return number > 0 && h("li", pyramidIcon(letter), `${number} ${COLOURS[letter].name}`);
  };
  return h(
    "div",
    h("span.label", "Pyramids needed, large and medium alike"),
    h("ul.needs", LETTERS.map(need)),
    h(
      "p.aside",
      `${capital(COLOURS[design[CENTRE]].name)} is in the centre, so one of its mediums stays off the board.`,
    ),
  );
}
