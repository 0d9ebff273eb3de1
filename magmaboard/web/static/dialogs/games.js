// Saved games and personal bests.

import { h } from "../core/dom.js";
import { button, confirm, count, filePicker } from "../core/widgets.js";
import { leaveGame } from "./leave-game.js";
import { openReview } from "./review.js";

const AT_A_TIME = 30;

export function openGames(app) {
  let saved = null;
  let shown = AT_A_TIME;

  const load = async () => {
    saved = (await app.act({ do: "games" })) ?? { games: [], bests: [] };
    app.draw();
  };
  const replace = (next, yes, open) =>
    leaveGame(app, { next, yes, proceed: async () => (await open()) && app.closeDialog(), back: show });
  const resume = ({ id, game, over }) => replace(game, over ? "Open" : "Resume", () => app.act({ do: "resume", id }));
  const remove = (game) =>
    confirm(app, {
      title: "Delete this game?",
      words: `${game.title}, started ${when(game)}, will be gone for good. Export it first to keep a record. Personal bests stay.`,
      yes: "Delete",
      proceed: () => app.act({ do: "delete", id: game.id }).then(load),
      back: show,
    });
  const save = ({ id, left_out_of_export: words }) => {
    const proceed = () => app.download("record", { id });
    return words ? confirm(app, { title: "Export this game?", words, yes: "Export", proceed, back: show }) : proceed();
  };
  const more = () => {
    shown += AT_A_TIME;
    app.draw();
  };
  const row = (game) => {
    const open = game.id === app.view.game?.id;
    const state = [
      when(game),
      game.players.join(", ") !== "Player 1" && game.players.join(", "),
      count(game.moves, "move"),
      game.result || (game.over ? "finished" : "unfinished"),
      open && "open now",
    ];
    return h(
      "li",
      { key: game.id },
      h("div", h("strong", [game.title, ...game.details].join(" · ")), h("span", state.filter(Boolean).join(" · "))),
      h(
        "div.row",
        { role: "group", "aria-label": `${game.title}, ${when(game)}` },
        !open && button(game.over ? "Open" : "Resume", () => resume(game)),
        game.moves > 0 && button("Review", () => openReview(app, game.id, game.game)),
        button("Export", () => save(game)),
        app.view.owner && button("Delete", () => remove(game), { class: "quiet" }),
      ),
    );
  };
  const content = () => {
    if (!saved) return h("p.aside", "Looking…");
    const games = saved.games.filter((game) => !game.untouched || game.id === app.view.game?.id);
    return [
      games.length
        ? h("ul.list", games.slice(0, shown).map(row))
        : h("p.aside", "No games yet. Each is saved as you play."),
      h(
        "div.row",
        games.length > shown && button("Show older games", more),
        filePicker("Import a record", (file) => replace(undefined, "Import", () => app.upload("record", file))),
      ),
      saved.bests.length > 0 && bests(saved.bests),
    ];
  };
  const show = () => app.dialog("Saved games", content);
  show();
  load();
}

function bests(rows) {
  return [
    h("h3", "Personal bests"),
    h(
      "table",
      h(
        "thead",
        h(
          "tr",
          ["Design", "Flows", "Par"].map((heading) => h("th", { scope: "col" }, heading)),
        ),
      ),
      h(
        "tbody",
        rows.map(({ design, flows, par }) => h("tr", h("td", design), h("td", flows), h("td", par ?? "–"))),
      ),
    ),
  ];
}

function when({ started }) {
  if (!started) return "some time ago";
  return new Date(started).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}
