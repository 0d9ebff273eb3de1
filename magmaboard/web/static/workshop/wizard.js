// The wizard's question, the picture to answer it in, and the review that ends in a board file.

import { h } from "../core/dom.js";
import { button, confirm } from "../core/widgets.js";
import { besides, isCell, isOnBoard, picture } from "./picture.js";
import { practiceExtras, practiceView } from "./practice.js";

const STAGES = {
  start: "Before we begin",
  polarity: "Polarity",
  colours: "Colour order",
  strip: "Along the strip",
  search: "Finding the LED",
  sensor: "Sensor",
  pieces: "The pieces' colours",
  knob: "The knob",
  seat: "The player's side",
  review: "Check and save",
};

export function wizardView(bench) {
  const { app, page, workshop, send } = bench;
  const { wizard, places, shape } = workshop;
  const { stage, question } = wizard;
  const say = (say, value) => {
    return send("answer", { question, say, value });
  };
  const tap = (site) => {
    if (stage === "strip") return say("place", site);
    if (stage !== "review") return app.say(wizard.words);
    page.chosen = page.chosen === site ? null : site;
    return app.draw();
  };
  const look = looks(workshop, stage === "review" ? page.chosen : wizard.site);
  const turn = () => {
    page.turns = (page.turns + 1) % 6;
    app.draw();
  };
  const tappable = ["strip", "review"].includes(stage);
  const swaps = shape === "hex" && Boolean(workshop.practice);
  const swap = () => {
    page.onPlan = !page.onPlan;
    app.draw();
  };
  return [
    h(
      "div.in-view",
      { "data-stage": stage },
      h(
        "section.question",
        { "data-stage": stage },
        h("div.row", h("span.label", STAGES[stage]), h("span.news", wizard.news)),
        h("p", { role: "status" }, wizard.words),
        h("progress", { value: wizard.progress, "aria-label": "Progress" }),
      ),
      bench.warnings,
      h(
        "div.pictures",
        { "data-only": swaps && (page.onPlan ? "plan" : "practice") },
        h(
          "section.plan",
          h("span.label", "The picture"),
          picture({ label: "The picture", shape, places, look, tap, turns: page.turns }),
        ),
        practiceView(bench),
        swaps && button("⇄", swap, { class: "swap", "aria-label": "Show the other picture" }),
      ),
      h(
        "div.keypad",
        stage === "review" && saving(bench),
        answers(wizard, say),
        stage === "knob" &&
          workshop.practice &&
          button("↻ One click", () => send("turn", { steps: 1 }), { "data-say": "click", "data-repeats": true }),
        stage === "review" && page.chosen && redo(page.chosen, places, say),
      ),
    ),
    h(
      "div.extras",
      workshop.unplayable && h("p.warning", workshop.unplayable),
      stage === "review" && findings(wizard, say),
      tappable && otherPlaces(bench, look, tap),
      practiceExtras(bench),
      stage === "review" && summary(bench),
    ),
    h(
      "div.footing",
      button("Back", () => say("back"), { disabled: !wizard.back }),
      shape === "hex" && button("Turn picture", turn),
      button("Stop wizard", bench.stop, { class: "quiet" }),
    ),
  ];
}

function looks({ channels, leds, wizard, unsensed }, asked) {
  const sensors = new Map(channels.map((channel) => [channel.site, channel]));
  const faulty = new Set([...unsensed, ...wizard.findings.map((finding) => finding.site)]);
  return (site) => ({
    class: [
      (sensors.has(site) || site in leds) && "known",
      sensors.get(site)?.on && "on",
      faulty.has(site) && "faulty",
      asked === site && "asked",
      isCell(site) && asked?.startsWith(`${site}.turn`) && "asked",
    ]
      .filter(Boolean)
      .join(" "),
    note: faulty.has(site) ? "!" : leds[site],
    piece: sensors.get(site)?.on,
  });
}

function answers(wizard, say) {
  return wizard.answers.map((answer) =>
    button(answer.label, () => say(answer.say, answer.value), {
      key: answer.say === "place" ? "place" : answer.label,
      "data-say": answer.say,
      "data-value": answer.value,
      class: answer.primary ? "primary" : answer.say === "colour" && `colour-${answer.value}`,
    }),
  );
}

function redo(site, places, say) {
  return [
    button(`Redo ${site}`, () => say("redo", site), { class: "primary", "data-say": "redo" }),
    places.includes(`${site}.turn`) &&
      button("Redo its ring", () => say("redo", `${site}.turn`), { "data-say": "redo-ring" }),
  ];
}

function otherPlaces({ app, page, workshop: { places, wizard } }, look, tap) {
  const onsubmit = async (event) => {
    event.preventDefault();
    await tap(page.other.trim().toLowerCase());
    page.other = "";
    app.draw();
  };
  const oninput = ({ target }) => {
    page.other = target.value;
    app.draw();
  };
  return h(
    "details",
    { key: "others", open: Boolean(wizard.site) && !isOnBoard(wizard.site) },
    h("summary", "Places beside the board"),
    besides({ places, look, tap }),
    h(
      "form.inline",
      { onsubmit },
      h("input", { value: page.other, oninput, required: true, "aria-label": "Another place", placeholder: "seat.3" }),
      h("button", "Another place"),
    ),
  );
}

function findings(wizard, say) {
  const finding = ({ kind, words, site }) =>
    h(
      "li.warning",
      { "data-finding": kind },
      h("span", words),
      site && button(`Redo ${site}`, () => say("redo", site)),
    );
  return h("ul.findings", wizard.findings.map(finding));
}

function summary({ board, workshop: { wizard, channels, leds } }) {
  const sensors = channels.filter((channel) => channel.site).length;
  return h(
    "p.aside",
    `Sensors: ${sensors}. LEDs: ${Object.keys(leds).length}. Colour order: ${wizard.order.toUpperCase()}. `,
    `The new file is saved beside ${board.name}, which stays as it is.`,
  );
}

function saving({ app, page, board, workshop: { wizard, practice, unplayable }, send, reopen }) {
  const stem = board.name.replace(/^(my|practice)-|-\d+$/g, "");
  const name = page.name ?? `${practice?.scrambled ? "practice" : "my"}-${stem}`;
  const save = async () => {
    const answer = await send("save", { question: wizard.question, name });
    if (!answer) return;
    app.closeDialog();
    app.say(answer.message);
  };
  const onsubmit = (event) => {
    event.preventDefault();
    if (!unplayable) return save();
    return confirm(app, {
      title: "Save a board that cannot be played on?",
      words: unplayable,
      yes: "Save anyway",
      proceed: save,
      back: reopen,
    });
  };
  const oninput = ({ target }) => {
    page.name = target.value;
    app.draw();
  };
  return h(
    "form.inline",
    { onsubmit },
    h("input", { value: name, oninput, required: true, maxlength: 40, "aria-label": "Name of the new board file" }),
    h("button.primary", "Save and use it"),
  );
}
