// Each named player's results, with Magma's flows against par over time.

import { h } from "../core/dom.js";
import { plot } from "../core/plot.js";
import { count, segmented } from "../core/widgets.js";

/**
 * @typedef {object} Result
 * @property {string} title
 * @property {string} started
 * @property {boolean} won
 * @property {number} hints
 * @property {number} [flows]
 * @property {number | null} [par]
 * @property {string | null} [day] The day whose puzzle it was.
 */
/** @typedef {{ name: string, games: Result[] }} Player */

const MOST_PLOTTED = 60;
const DAYS_LISTED = 7;

/** @param {import("../core/types.js").App} app */
export async function openResults(app) {
  /** @type {Player[] | undefined} */
  const players = (await app.act({ do: "results" }))?.players;
  if (!players) return;
  let chosen = players[0];
  const choice = (/** @type {Player} */ player) => ({
    label: player.name,
    selected: player === chosen,
    choose() {
      chosen = player;
      app.draw();
    },
  });
  app.dialog("Results", () =>
    chosen
      ? [segmented("Player", players.map(choice)), tallies(chosen.games), flows(chosen.games), days(chosen.games)]
      : h("p.aside", "Finish a game, and it appears here under each player's name."),
  );
}

/** @param {Result[]} games */
function tallies(games) {
  const rows = [...new Set(games.map(({ title }) => title))].map((title) => {
    const played = games.filter((game) => game.title === title);
    return [title, played.length, played.filter(({ won }) => won).length];
  });
  return table(["Game", "Finished", "Won"], rows);
}

/** @param {Result[]} games */
function flows(games) {
  const solved = games
    .filter((game) => game.flows !== undefined)
    .slice(0, MOST_PLOTTED)
    .reverse();
  const last = solved.at(-1);
  return (
    last && [
      h("h3", "Magma: flows against par"),
      plot({
        label: `Flows against par in ${count(solved.length, "game")}. The latest took ${last.flows}, with a par of ${last.par ?? "none"}.`,
        across: [when(solved[0].started), "", when(last.started)],
        up: "flows",
        values: solved.map((game) => Number(game.flows)),
        guide: solved.map((game) => game.par ?? null),
        dots: solved.map((_, index) => index),
      }),
      h("p.aside", "Each dot is a solo game. The dashed line is par."),
    ]
  );
}

/** @param {Result[]} games */
function days(games) {
  // The first try is the one to compare with friends, and it comes last.
  const first = new Map(games.flatMap((game) => (game.day ? [[game.day, game]] : [])));
  const rows = [...first].slice(0, DAYS_LISTED).map(([day, game]) => [day, game.flows, game.par ?? "–", game.hints]);
  return rows.length > 0 && [h("h3", "Daily puzzles, at the first try"), table(["Day", "Flows", "Par", "Hints"], rows)];
}

/**
 * @param {string[]} headings
 * @param {unknown[][]} rows
 */
function table(headings, rows) {
  const cells = (/** @type {unknown[]} */ row) =>
    h(
      "tr",
      row.map((cell) => h("td", cell)),
    );
  const head = h(
    "tr",
    headings.map((heading) => h("th", { scope: "col" }, heading)),
  );
  return h("table", h("thead", head), h("tbody", rows.map(cells)));
}

/** @param {string} started */
function when(started) {
  return started && new Date(started).toLocaleDateString([], { dateStyle: "medium" });
}
