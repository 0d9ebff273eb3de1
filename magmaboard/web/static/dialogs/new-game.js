// The New game dialog, built from the forms that the companion describes.

import { h } from "../core/dom.js";
import { segmented } from "../core/widgets.js";
import { swatch } from "../table/pyramid.js";
import { leaveGame } from "./leave-game.js";

const ROW_LETTERS = 52; // What one row of buttons holds on a narrow phone.

export function openNewGame(app) {
  let game = app.view.game?.name;
  const entered = Object.fromEntries(app.view.forms.map((form) => [form.game, remembered(form)]));

  const content = () => {
    const { forms } = app.view;
    const form = forms.find((form) => form.game === game) ?? forms.find((form) => form.usual);
    if (!form) return h("p", "No game can be played on this board.");
    const { fields, values } = asked(form, entered[form.game]);
    const setter = (field) => (value) => {
      entered[form.game] = { ...entered[form.game], [field.name]: value };
      app.draw();
    };
    const choose = (other) => () => {
      game = other.game;
      app.draw();
    };
    const onsubmit = (event) => {
      event.preventDefault();
      const options = fields.map(({ name }) => [name, values[name]]).filter(([, value]) => value != null);
      const proceed = async () =>
        (await app.act({ do: "new", game: form.game, options: Object.fromEntries(options) })) && app.closeDialog();
      leaveGame(app, { next: form.game, yes: "Start", proceed, back: show });
    };
    return h(
      "form",
      { onsubmit },
      forms.length > 1
        ? segmented(
            "Play",
            forms.map((other) => ({ label: other.title, selected: other === form, choose: choose(other) })),
          )
        : h("h3", form.title),
      h("p.aside", form.about),
      fields.map((field) =>
        h("div", { key: `${form.game} ${field.name}` }, FIELDS[field.type](field, values[field.name], setter(field)), unfit(form, field, values[field.name])),
      ),
      h("div.row.end.submit", h("button.primary", { type: "submit" }, "Start")),
    );
  };
  const show = () => app.dialog("New game", content);
  show();
}

function unfit(form, { name, label }, value) {
  const words = `This ${label.toLowerCase()} does not fit the board. Choose another.`;
  return form.unfit[name]?.includes(value) && h("p.warning", { role: "alert" }, words);
}

function remembered({ fields, last }) {
  const usable = ({ name, choices }) => name in last && (choices?.some(({ value }) => value === last[name]) ?? true);
  return Object.fromEntries(asked({ fields }, last).fields.filter(usable).map(({ name }) => [name, last[name]]));
}

// A field that is not asked keeps its default, so it cannot bring up the fields that depend on it.
function asked(form, entered = {}) {
  const values = Object.fromEntries(
    form.fields.map((field) => [field.name, field.name in entered ? entered[field.name] : field.default]),
  );
  const fields = form.fields.filter((field) => {
    const wanted = Object.entries(field.when ?? {}).every(([other, among]) => among.includes(values[other]));
    if (!wanted) values[field.name] = field.default;
    return wanted;
  });
  return { fields, values };
}

const FIELDS = {
  choice(field, value, set) {
    const { label, choices } = field;
    if (choices.some((choice) => choice.design)) return gallery(field, value, set);
    if (choices.map((choice) => choice.label).join("   ").length <= ROW_LETTERS) {
      return segmented(
        label,
        choices.map((choice) => ({ ...choice, selected: choice.value === value, choose: () => set(choice.value) })),
      );
    }
    const index = choices.findIndex((choice) => choice.value === value);
    const onchange = ({ target }) => set(choices[target.value].value);
    return labelled(
      label,
      h(
        "select",
        { value: index, onchange },
        choices.map((choice, index) => h("option", { value: index }, choice.label)),
      ),
    );
  },
  number({ label, min, max }, value, set) {
    const oninput = ({ target }) => set(target.value === "" ? null : target.valueAsNumber);
    return labelled(label, h("input", { type: "number", inputmode: "numeric", min, max, value, oninput }));
  },
  text({ label, max }, value, set) {
    return labelled(
      label,
      h("input", {
        type: "text",
        maxlength: max,
        autocomplete: "off",
        value,
        oninput: ({ target }) => set(target.value),
      }),
    );
  },
  flag({ label }, value, set) {
    return h(
      "label.flag",
      h("input", { type: "checkbox", checked: value, onchange: ({ target }) => set(target.checked) }),
      label,
    );
  },
};

function labelled(label, input) {
  return h("label.field", h("span.label", label), input);
}

function gallery({ name, label, choices }, value, set) {
  const option = (choice) =>
    h(
      "label",
      h("input.unseen", { type: "radio", name, checked: choice.value === value, onchange: () => set(choice.value) }),
      choice.design && swatch(choice.design),
      h("span", choice.label),
    );
  return h("fieldset", h("legend.label", label), h("div.gallery", choices.map(option)));
}
