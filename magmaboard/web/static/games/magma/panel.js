// The cards beside a game of Magma: the counts, the hint, and naming colours drawn from the bag.

import { h } from "../../core/dom.js";
import { capital, count, figure, tally } from "../../core/widgets.js";
import { colourOf, pyramidIcon } from "../../table/pyramid.js";

const MODES = { solo: "Solo", "do-undo": "Do and Un-do", "level-up": "Level-Up" };

export const rules = [
  "Bring every piece onto a large pyramid of its own colour, in as few flows as you can.",
  "A move is a flow. A piece two squares from the gap, in a straight or diagonal line, jumps into the gap. " +
    "The piece that it jumped then steps back to the square that the jumper left.",
  "In Do and Un-do, the first player scrambles the solved board with 30 flows. The second wins by solving it in 30.",
  "In Level-Up, each player solves a deal of their own, and fewer flows wins.",
  "Magma is by Matthew Rogers.",
];

export function brief({ mode, flows, players, par, player, target, design, over }) {
  const home = Object.keys(target).filter((site) => target[site] === design[site]).length;
  if (mode !== "solo") return flows.map((made, index) => tally(players[index], made, !over && player === index + 1));
  return [tally("Flows", flows[0], true), tally("Par", par?.flows ?? "…"), tally("Home", `${home}/24`)];
}

export function score(game) {
  const { flows, players, par, best } = game;
  const seat = (made, index) =>
    figure(players[index] ?? `Player ${index + 1}`, made, {
      active: game.over ? game.winner === index + 1 : game.player === index + 1,
      note: game.over ? game.winner === index + 1 && "wins" : game.player === index + 1 && "to play",
    });
  const facts = [
    MODES[game.mode],
    game.deal,
    game.seed != null && `seed ${game.seed}`,
    game.hints_used > 0 && `${count(game.hints_used, "hint")} used`,
  ];
  return h(
    "section.card.score",
    h("h2", capital(game.design_name || "Your own design")),
    h(
      "dl.figures",
      game.mode === "solo" ? figure("Flows", flows[0], { active: true }) : [flows[0], flows[1] ?? 0].map(seat),
      par && figure("Par", par.flows, { note: certainty(par) }),
      best != null && figure("Your best", best),
    ),
    game.verdict && h("p", game.verdict),
    h("p.aside", facts.filter(Boolean).join(" · ")),
  );
}

export function hint({ hint }) {
  return hint && h("section.card.advice", h("h2", "Hint"), h("div", { "aria-live": "polite" }, advice(hint)));
}

function advice({ thinking, source, flow, to_go, proved }) {
  if (!source && !flow) return h("p", "Thinking…");
  return [
    h("p.move", flow ? flow.replace("-", " → ") : `Start with ${source}`),
    to_go != null &&
      h("p.aside", `${count(to_go, "flow")} to go, ${certainty({ proved })}${thinking ? " so far" : ""}`),
  ];
}

function certainty({ proved }) {
  return proved ? "best possible" : "best found";
}

export function bagEntry(app) {
  const { entering, under } = app.view.game;
  if (!entering) return null;
  const choice = ([colour, left]) =>
    h(
      "button.chip",
      {
        key: colour,
        type: "button",
        disabled: left === 0,
        "aria-label": `It is ${colourOf(colour).name}, ${left} left`,
        onclick: () => app.act({ do: "enter-colour", colour }),
      },
      pyramidIcon(colour, under ? 1 : 2),
      h("small", `×${left}`),
    );
  const question = entering.standing ? `Which colour is on ${entering.site}?` : "Which colour did you draw?";
  return h("div.picker", { role: "group", "aria-label": question }, Object.entries(entering.left).map(choice));
}
