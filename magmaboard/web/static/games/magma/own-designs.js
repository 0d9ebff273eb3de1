// The user's own designs in the editor: saving over one, renaming it and deleting it.

import { h } from "../../core/dom.js";
import { button, confirm } from "../../core/widgets.js";
import { swatch } from "../../table/pyramid.js";

/** @typedef {import("../../core/types.js").App} App */
/** @typedef {import("../../core/types.js").Choice} Choice */

/**
 * Save a design, and ask first if one of the user's own has that name.
 * @param {App} app
 * @param {Choice[]} own
 * @param {{ name: string, design: string }} fields
 * @param {{ editing: string | null, back: () => void }} editor `editing` names the design that was loaded last.
 */
export function saveDesign(app, own, fields, { editing, back }) {
  const alike = own.filter((choice) => choice.title.toLowerCase() === fields.name.toLowerCase());
  const old = alike.find((choice) => choice.value === editing) ?? alike[0];
  if (!old || !app.view.owner) return app.act({ do: "save-design", ...fields });
  /** @param {import("../../core/types.js").Action} action */
  const send = (action) => () => {
    back();
    app.act({ ...action, ...fields });
  };
  const content = () => [
    h("p", `You have a design called ${old.label} already.`),
    h(
      "div.row.end",
      button("Cancel", back, { autofocus: true }),
      button("Keep both", send({ do: "save-design" })),
      button("Replace", send({ do: "replace-design", old: old.value }), { class: "danger" }),
    ),
  ];
  return app.dialog("Replace this design?", content, { ondismiss: back });
}

/**
 * List the user's own designs. Only the owner may change them.
 * @param {App} app
 * @param {Choice[]} own
 * @param {{ edit: (choice: Choice) => void, back: () => void }} editor
 */
export function ownDesigns(app, own, { edit, back }) {
  /** @param {Choice} choice */
  const remove = ({ value, label }) =>
    confirm(app, {
      title: "Delete this design?",
      words: `${label} will be gone for good. Saved games and personal bests stay.`,
      yes: "Delete",
      proceed: () => app.act({ do: "delete-design", name: value }),
      back,
    });
  /** @param {Choice} choice */
  const row = (choice) =>
    h(
      "li",
      { key: choice.value },
      swatch(choice.design),
      h("div", h("strong", choice.label)),
      h(
        "div.row",
        { role: "group", "aria-label": choice.label },
        button("Edit", () => edit(choice)),
        button("Rename", () => rename(app, choice, own, back)),
        button("Delete", () => remove(choice), { class: "quiet" }),
      ),
    );
  return app.view.owner && own.length > 0 && [h("h3", "Your designs"), h("ul.list.own-designs", own.map(row))];
}

/**
 * @param {App} app
 * @param {Choice} choice
 * @param {Choice[]} own
 * @param {() => void} back
 */
function rename(app, { value, title, design }, own, back) {
  let name = title;
  /** @param {Event} event */
  const oninput = ({ target }) => (name = /** @type {HTMLInputElement} */ (target).value);
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    const proceed = () => app.act({ do: "replace-design", old: value, name: name.trim(), design });
    const taken = own.find((other) => other.value !== value && other.title.toLowerCase() === name.trim().toLowerCase());
    const words = `You have a design called ${taken?.label} already.`;
    if (taken) confirm(app, { title: "Use the name twice?", words, yes: "Keep both", proceed, back });
    else if (await proceed()) back();
  };
  const content = () =>
    h(
      "form",
      { onsubmit },
      h(
        "label.field",
        h("span.label", "New name"),
        h("input", { required: true, autofocus: true, value: name, oninput }),
      ),
      h("div.row.end", button("Cancel", back), h("button.primary", { type: "submit" }, "Rename")),
    );
  app.dialog("Rename the design", content, { ondismiss: back });
}
